import { structuredPatch } from "diff";
import { credentialsIn, maskOf } from "../../syntax/credentials.ts";

// Comparing unrelated texts takes quadratic time, and the result would tell nobody anything.
const MAX_CHANGED_LINES = 1000;

/** The lines of a unified diff, without file names. Line ends make no difference, and credentials are masked. */
export function difference(from: string, to: string): string[] {
  const options = { context: 2, stripTrailingCr: true, maxEditLength: MAX_CHANGED_LINES };
  const patch = structuredPatch("", "", from, to, undefined, undefined, options);
  if (!patch) return [`@@ more than ${MAX_CHANGED_LINES} lines differ @@`];
  const mask = maskOf([from, to].flatMap(credentialsIn));
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines.map(mask),
  ]);
}

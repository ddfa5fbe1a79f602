import type { Edit } from "../base/edit.ts";
import { isWithin } from "../base/path.ts";
import { SPEC_FILE } from "../generate/spec/spec.ts";
import type { Entry } from "../source/entry.ts";
import { realPath } from "../source/real_path.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { RawFinding } from "./evaluate.ts";

/** Why the fixes of a file are not made, as a clause. */
export function obstacle(file: Entry, { root, invalidSpecFolders }: Workspace): string | undefined {
  if (file.text!.includes("\uFFFD")) return "some of it is not UTF-8, and an edit would damage that";
  if (!isWithin(realPath(root), realPath(file))) return "it lies outside the checked folder";
  // Nothing then says which files are derived, or to be left alone.
  if (invalidSpecFolders.some(({ path }) => isWithin(path, file.path))) return `the ${SPEC_FILE} above it is not valid`;
}

/** The fixes of one file that do not touch each other, safe ones first. The rest wait for the next round. */
export function compatible(rawFindings: readonly RawFinding[]): (readonly Edit[])[] {
  const chosen: (readonly Edit[])[] = [];
  for (const { edits } of rawFindings.map(({ fix }) => fix!).sort((a, b) => Number(b.safe) - Number(a.safe))) {
    const touches = (other: Edit): boolean => edits.some(({ start, end }) => start <= other.end && other.start <= end);
    if (!chosen.some((others) => others.some(touches))) chosen.push(edits);
  }
  return chosen;
}

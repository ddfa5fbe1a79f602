import { parseTarget, type Target, type TargetOptions, tryParseTarget } from "../releases/target.ts";
import { readManifest } from "../resolve/manifest.ts";
import { type Entry, once } from "../source/entry.ts";
import { parseSpec } from "../spec/parse.ts";
import type { Spec } from "../spec/spec.ts";
import { valueAt } from "../values.ts";

/** The `muster.yaml` of a folder, if it has one. Throws a `UsageError` when it is not valid. */
export const specIn: (folder: Entry) => Spec | undefined = once((folder: Entry) => {
  const file = folder.at("muster.yaml");
  return file.text === undefined ? undefined : parseSpec(file.text, file.path);
});

/** The target that a folder states: in `muster.yaml`, else in its manifest's `engines`. */
export function statedTarget(folder: Entry, options: TargetOptions = {}): Target | undefined {
  const spec = specIn(folder);
  if (spec) return parseTarget(spec.target, options);
  const range = valueAt(readManifest(folder).json?.value, "engines", "claude-code");
  if (typeof range !== "string") return undefined;
  const note = `engines["claude-code"] is ${
    JSON.stringify(range)
  }, which holds no known release, so the target is latest.`;
  return tryParseTarget(range) ?? { ...parseTarget("latest"), notes: [note] };
}

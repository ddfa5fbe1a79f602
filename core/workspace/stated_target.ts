import { UsageError } from "../base/errors.ts";
import { once } from "../base/once.ts";
import { valueAt } from "../base/values.ts";
import { parseConfig } from "../generate/spec/parse.ts";
import { type CheckConfig, type Spec, SPEC_FILE } from "../generate/spec/spec.ts";
import { readManifest } from "../model/plugins/manifest.ts";
import type { Entry } from "../source/entry.ts";
import { parseTarget, type Target, type TargetOptions, tryParseTarget } from "../tables/releases/target.ts";

/** The `muster.yaml` of a folder, if it has one. Throws a `UsageError` when it is not valid. */
export const configIn: (folder: Entry) => Spec | CheckConfig | undefined = once((folder: Entry) => {
  const file = folder.at(SPEC_FILE);
  if (file.text !== undefined) return parseConfig(file.text, file.path);
  if (file.stat) {
    throw new UsageError(`cannot read ${file.path}: ${file.unreadable.get(file) ?? "it is not a regular file"}`);
  }
});

/** The `muster.yaml` of a folder, if it describes a plugin. */
export function specIn(folder: Entry): Spec | undefined {
  const config = configIn(folder);
  return config && "name" in config ? config : undefined;
}

/** The target that a folder states: in `muster.yaml`, else in its manifest's `engines`. */
export function statedTarget(folder: Entry, options: TargetOptions = {}): Target | undefined {
  const query = configIn(folder)?.target;
  if (query !== undefined) return parseTarget(query, options);
  const range = valueAt(readManifest(folder).json?.value, "engines", "claude-code");
  if (typeof range !== "string") return undefined;
  const note = `engines["claude-code"] is ${
    JSON.stringify(range)
  }, which holds no known release, so the target is latest.`;
  return tryParseTarget(range) ?? { ...parseTarget("latest"), notes: [note] };
}

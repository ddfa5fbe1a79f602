import { UsageError } from "../base/errors.ts";
import { isRecord, textAt } from "../base/values.ts";
import { readBaseline } from "../lint/baseline.ts";
import type { Source } from "../source/source.ts";
import { parseJson } from "../syntax/json.ts";
import { isSameText, type Planned } from "./plan.ts";

/** How a baseline starts, also after a merge has left conflict markers further down. */
const OPENING = /^\uFEFF?\{\s*"format": 1,\s*(?:<{7}.*\s*)?"(?:muster": "[^"]*",[^[]*"findings|findings)": \[/;

/**
 * Plans to put a baseline's text at an absolute path.
 *
 * @throws {UsageError} when something is there that is neither a baseline nor empty, or a newer Muster wrote it.
 */
export function planBaseline(source: Source, path: string, text: string): Planned {
  const kind = source.stat(path)?.kind;
  if (kind && kind !== "file") throw new UsageError(`cannot write ${path}: something other than a file is there`);
  // A baseline may be larger than the limit on the files that are checked, so it is read directly.
  const before = kind ? source.read(path) : null;
  if (before?.trim() && !isBaseline(before)) {
    throw new UsageError(`${path} is not a baseline, so it is left as it is. Give --baseline the name of a new file.`);
  }
  return { plan: { files: [{ path, before, after: isSameText(before, text) ? before : text }] } };
}

function isBaseline(text: string): boolean {
  const { value, fault } = parseJson(text);
  if (fault) return OPENING.test(text);
  if (!isRecord(value) || !Array.isArray(value.findings)) return false;
  const isFinding = (entry: unknown): boolean => ["rule", "severity", "file"].every((key) => textAt(entry, key));
  // Another tool's report may have a list of findings too.
  return readBaseline(text).entries.every(isFinding) &&
    (value.findings.length > 0 || "format" in value || "target" in value || Object.keys(value).length === 1);
}

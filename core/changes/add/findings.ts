import { check } from "../../lint/check.ts";
import { byFault, type Finding } from "../../lint/finding.ts";
import type { Source } from "../../source/source.ts";
import { withFiles } from "../sources.ts";
import type { PluginSync } from "../sync/sync.ts";

/** The warnings and errors that `check` will find in a plugin once it is written, and does not find now. */
export function newFindings(source: Source, { folder: dir, files }: PluginSync): Finding[] {
  const keyOf = ({ rule, file, message }: Finding): string => [rule, file, message].join("\0");
  const known = new Set(check(source, { dir }).findings.map(keyOf));
  return byFault(check(withFiles(source, dir, files), { dir }).findings).map(([first]) => first)
    .filter((finding) => finding.severity !== "note" && !known.has(keyOf(finding)));
}

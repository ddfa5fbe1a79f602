import { clip, count, printable } from "../base/text.ts";
import { byPlace, type Finding } from "../lint/finding.ts";
import { formatOccurrence } from "../tables/releases/by_platform.ts";

// Together they stay below the 10,000 characters from which Claude Code puts a hook's text into a file.
const SHOWN = 12;
const LINE_LENGTH = 750;

/** Findings as context for the model that has just edited their file: one a line, errors first. */
export function renderForModel(findings: readonly Finding[]): string {
  const isError = ({ severity }: Finding): number => Number(severity === "error");
  const lines = findings.toSorted((a, b) => isError(b) - isError(a) || byPlace(a, b)).slice(0, SHOWN).map((finding) => {
    const { file, line, column, severity, rule, message, help } = finding;
    const words = `${message}. On Claude Code ${formatOccurrence(finding)}. Help: ${help}`;
    return clip(printable(`${file}:${line}:${column} ${severity}[${rule}] ${words}`), LINE_LENGTH);
  });
  const rest = findings.length - lines.length;
  return [
    "The edit was saved. Muster, which checks what Claude Code makes of its configuration files, reports:",
    ...lines,
    ...rest > 0 ? [`There ${rest === 1 ? "is" : "are"} ${count(rest, "more finding")}.`] : [],
  ].join("\n");
}

import { join } from "../base/path.ts";
import { count } from "../base/text.ts";
import type { Report } from "../lint/finding.ts";
import { formatOccurrence, formatSpan } from "../tables/releases/by_platform.ts";
import { literal, table } from "./markdown_text.ts";
import { caveatOn } from "./other_platforms.ts";
import type { AnnotationOptions } from "./sarif.ts";

const GRAVEST_FIRST = ["error", "warning", "note"] as const;
const HEAD = ["Severity", "Place", "Rule", "Finding", "Releases", "Help"];

/** A report as Markdown for a job summary of GitHub Actions. Errors come first, so a cut takes them last. */
export function renderJobSummary(report: Report, { prefix = "" }: AnnotationOptions = {}): string {
  const { findings, target, baselined, since, notes } = report;
  const groups = GRAVEST_FIRST.map((wanted) => findings.filter(({ severity }) => severity === wanted))
    .filter(({ length }) => length > 0);
  const totals = groups.map((group) => count(group.length, group[0].severity)).join(", ") || "No findings";
  const rows = groups.flat().map(({ severity, file, line, rule, message, help, ...occurrence }) => [
    severity,
    `${join(prefix, file)}:${line}`,
    rule,
    message,
    formatOccurrence(occurrence),
    help,
  ]);
  const remarks = [
    ...baselined ? [`The baseline hides ${count(baselined, "known finding")}.`] : [],
    ...since?.hidden ? [`Not shown: ${count(since.hidden, "finding")} that ${since.ref} had too.`] : [],
    ...notes,
    caveatOn(findings),
  ].filter(Boolean);
  const heading = `**${totals} on Claude Code ${formatSpan(target)}.**`;
  return [heading, ...remarks.map(literal), ...table(HEAD, rows)].join("\n\n");
}

/** As many whole lines of Markdown as fit in `bytes` of UTF-8, and how many do not. */
export function fitSummary(markdown: string, bytes: number): string {
  const encoder = new TextEncoder();
  if (encoder.encode(markdown).length <= bytes) return markdown;
  const lines = markdown.split("\n");
  const ending = (left: number): string =>
    `\n\nThere is no room here for ${count(left, "more line")}. The step's log has them.\n`;
  let room = bytes - ending(lines.length).length;
  if (room < 0) return "";
  const kept = lines.findIndex((line) => (room -= encoder.encode(line).length + 1) < 0);
  return lines.slice(0, kept).join("\n") + ending(lines.length - kept);
}

import { UsageError } from "../base/errors.ts";
import { groupBy, textAt, valueAt } from "../base/values.ts";
import { parseJson } from "../syntax/json.ts";
import type { Finding, Report } from "./finding.ts";

const FORMAT = 1;

/** Findings that a team has accepted for now. */
export interface Baseline {
  readonly entries: readonly unknown[];
}

/** The text of a baseline that accepts a report's findings. It holds no line numbers, so moving a line changes nothing. */
export function baselineText({ findings }: Report): string {
  const accepted = findings.map(({ rule, severity, file, message, excerpt }) => ({
    rule,
    severity,
    file,
    message,
    source: sourceOf(excerpt),
  }));
  return `${JSON.stringify({ format: FORMAT, findings: accepted }, null, 2)}\n`;
}

/**
 * Reads what {@link baselineText} wrote, or a report as JSON.
 *
 * @throws {UsageError} when the text is neither.
 */
export function readBaseline(text: string): Baseline {
  const { value, fault } = parseJson(text);
  const entries = valueAt(value, "findings");
  if (Number(valueAt(value, "format")) > FORMAT) throw new UsageError("the baseline was written by a newer Muster");
  if (!Array.isArray(entries)) throw new UsageError(`the baseline has ${fault?.what ?? 'no list of "findings"'}`);
  return { entries };
}

/**
 * A report without the findings that a baseline accepts. An entry accepts one finding of its rule, severity and file
 * that has its message or, should a later Muster word that differently, its source text.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 * import { check, memorySource } from "../../mod.ts";
 *
 * const checked = (manifest: string) => check(memorySource({ ".claude-plugin/plugin.json": manifest }));
 * const baseline = readBaseline(baselineText(checked('{ "name": "my kit" }')));
 * strictEqual(withoutBaseline(checked('{\n\n  "name": "my kit"\n}'), baseline).findings.length, 0);
 * ```
 */
export function withoutBaseline(report: Report, { entries }: Baseline): Report {
  const placeOf = (item: unknown): string => ["rule", "severity", "file"].map((key) => textAt(item, key)).join("\0");
  const unused = groupBy<unknown, string>(entries, placeOf);
  function takes(finding: Finding, key: string, wanted: string | undefined): boolean {
    const candidates = unused.get(placeOf(finding)) ?? [];
    const index = wanted === undefined ? -1 : candidates.findIndex((entry) => textAt(entry, key) === wanted);
    return index >= 0 && candidates.splice(index, 1).length > 0;
  }
  const findings = report.findings.filter((finding) => !takes(finding, "message", finding.message))
    .filter((finding) => !takes(finding, "source", sourceOf(finding.excerpt)));
  return { ...report, findings, baselined: report.findings.length - findings.length };
}

function sourceOf(excerpt: Finding["excerpt"]): string | undefined {
  return excerpt?.text.slice(excerpt.start, excerpt.end).trim() || undefined;
}

import { UsageError } from "../base/errors.ts";
import { compareText, groupBy, textAt, valueAt } from "../base/values.ts";
import { VERSION } from "../base/version.ts";
import { parseJson } from "../syntax/json.ts";
import { byFault, type Finding, type Report } from "./finding.ts";

const FORMAT = 1;

/** Findings that a team has accepted for now. */
export interface Baseline {
  /** The accepted findings, as the file has them. */
  readonly entries: readonly unknown[];
  /** The version of Muster that wrote it, if the file says. */
  readonly writtenBy?: string;
}

/**
 * The text of a baseline that accepts a report's findings, beside the `kept` entries of an earlier one. It holds no line
 * numbers, so moving a line changes nothing.
 */
export function baselineText({ findings }: Report, kept: readonly unknown[] = []): string {
  const accepted = [...kept, ...byFault(findings).map(([finding]) => finding)].map((item) => {
    const [rule, severity, file = "", message] = ["rule", "severity", "file", "message"].map((key) =>
      textAt(item, key)
    );
    return { rule, severity, file, message, source: sourceOf(item) };
  });
  if (kept.length > 0) accepted.sort((a, b) => compareText(a.file, b.file));
  return `${JSON.stringify({ format: FORMAT, muster: VERSION, findings: accepted }, null, 2)}\n`;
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
  const writtenBy = textAt(value, "muster");
  return { entries, ...writtenBy && { writtenBy } };
}

/**
 * A report without the findings that a baseline accepts. An entry accepts, on every platform, one fault of its rule, severity and file
 * that has its message or, should a later Muster word that differently, its source text. A finding about a whole file has
 * no source text, so across versions of Muster its rule, severity and file are enough.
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
export function withoutBaseline(report: Report, { entries, writtenBy }: Baseline): Report {
  const placeOf = (item: unknown): string => ["rule", "severity", "file"].map((key) => textAt(item, key)).join("\0");
  const unused = groupBy<unknown, string>(entries, placeOf);
  function takes(finding: Finding, matches: (entry: unknown) => boolean): boolean {
    const candidates = unused.get(placeOf(finding)) ?? [];
    const index = candidates.findIndex(matches);
    return index >= 0 && candidates.splice(index, 1).length > 0;
  }
  // The closest matches go first, so that a looser one takes no entry from them.
  const tests: readonly ((finding: Finding, entry: unknown) => boolean)[] = [
    (finding, entry) => textAt(entry, "message") === finding.message,
    (finding, entry) => sourceOf(finding) !== undefined && sourceOf(finding) === sourceOf(entry),
    (finding, entry) => writtenBy !== VERSION && (sourceOf(finding) === undefined || sourceOf(entry) === undefined),
  ];
  const faults = tests.reduce(
    (left, test) => left.filter(([finding]) => !takes(finding, (entry) => test(finding, entry))),
    byFault(report.findings),
  );
  const left = new Set(faults.flat());
  const findings = report.findings.filter((finding) => left.has(finding));
  return { ...report, findings, baselined: report.findings.length - findings.length };
}

/** The text at fault, in a finding or in an entry of a baseline. */
function sourceOf(item: unknown): string | undefined {
  const [start, end] = ["start", "end"].map((key) => Number(valueAt(item, "excerpt", key)));
  return textAt(item, "source") ?? (textAt(item, "excerpt", "text")?.slice(start, end).trim() || undefined);
}

import { PLAIN, type PrettyOptions } from "../base/palette.ts";
import { code, count, listed, printable } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import { departingSpans, type TestReport, type TestResult, type TestSpan } from "../queries/test/test.ts";
import { formatOccurrence, joinSpans, whereSuffix } from "../tables/releases/by_platform.ts";
import { formatRanges, joinRanges } from "../tables/releases/spans.ts";
import { annotation } from "./github.ts";
import { literal } from "./markdown_text.ts";
import type { AnnotationOptions } from "./sarif.ts";

/** What a call is, for each decision. */
export const DECIDED = { allow: "allowed", ask: "asked about", deny: "denied", unknown: "undecided" } as const;

/** A report of `test` for a terminal: each failure with its place, its releases and what decides, then the totals. */
export function renderTests(report: TestReport, { palette = PLAIN }: PrettyOptions = {}): string {
  const blocks = report.results.filter(({ passed }) => !passed).map((result) =>
    [
      `${palette.red("failed")} ${palette.bold(printable(headline(result)))}`,
      ` ${palette.blue("-->")} ${printable(`${result.file}:${result.line}:${result.column}`)}`,
      ...departures(result).map((line) => `  ${printable(line)}`),
    ].join("\n")
  );
  const notes = hookNotes(report).map((note) => `${palette.blue("note:")} ${printable(note)}`);
  return [...blocks, ...notes, (report.failed + report.stale.length > 0 ? palette.red : palette.green)(totals(report))]
    .join("\n\n");
}

/** A report of `test` as GitHub-flavoured Markdown. */
export function renderTestsMarkdown(report: TestReport): string {
  const failures = report.results.filter(({ passed }) => !passed).flatMap((result) => [
    `- ${literal(`${headline(result)} (${result.file}:${result.line})`)}`,
    ...departures(result).map((line) => `  - ${literal(line)}`),
  ]);
  return [`**${literal(totals(report))}**`, failures.join("\n"), ...hookNotes(report).map(literal)].filter(Boolean)
    .join("\n\n");
}

/** A report of `test` as GitHub Actions workflow commands, one for each failure, and the totals. */
export function renderTestsGithub(report: TestReport, options: AnnotationOptions = {}): string {
  const failures = report.results.filter(({ passed }) => !passed)
    .map((result) => annotation("error", result, "policy test", [headline(result), ...departures(result)], options));
  return [...failures, totals(report)].join("\n");
}

/** A tested call with its caller and mode, where those are not the usual ones. */
export function callLabel({ call, as, mode }: Pick<TestResult, "call" | "as" | "mode">, mark = code): string {
  return `${mark(call)}${as ? ` by ${as}` : ""}${mode === "default" ? "" : ` in ${mode} mode`}`;
}

function headline(result: TestResult): string {
  return `${result.name ? `${result.name}: ` : ""}${callLabel(result)} should be ${DECIDED[result.expected]}`;
}

function departures({ spans, expected }: TestResult): string[] {
  const wrong = departingSpans(spans, expected);
  const told = ({ decision, reason, rule, file }: TestSpan): string => {
    const place = [rule && code(rule), file && `in ${file}`].filter(Boolean).join(" ");
    return `${DECIDED[decision]}: ${reason}${place && ` (${place})`}.`;
  };
  return [
    ...[...groupBy(wrong, told)].map(([text, own]) =>
      `On ${listed(joinSpans(own, spans).map(formatOccurrence))} it is ${text}`
    ),
    ...new Set(wrong.flatMap(({ notes }) => notes)),
  ];
}

/** A broken hook is worth knowing of even where the rules make up for it. */
function hookNotes({ results }: TestReport): string[] {
  const notesOf = (passed: boolean): Set<string> =>
    new Set(
      results.filter((result) => result.passed === passed).flatMap(({ spans }) => spans).flatMap(({ notes }) => notes),
    );
  const told = notesOf(false);
  return [...notesOf(true)].filter((note) => !told.has(note));
}

function totals({ results, passed, failed, stale, platforms }: TestReport): string {
  const releases = formatRanges(joinRanges(results.flatMap(({ spans }) => spans)));
  const tally = failed > 0
    ? `${failed} of ${count(results.length, "expectation")} failed`
    : `${count(passed, "expectation")} passed`;
  const outdated = stale.map((file) => ` ${file} does not match muster.yaml: run "muster sync", and test again.`);
  return printable(`${tally} on Claude Code ${releases}${whereSuffix({ platforms })}.${outdated.join("")}`);
}

import { type Palette, PLAIN, type PrettyOptions } from "../base/palette.ts";
import { count, listed, printable } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import { byFault, type Finding, type Report } from "../lint/finding.ts";
import { SEVERITIES, type Severity } from "../lint/rule.ts";
import { formatOccurrence } from "../tables/releases/by_platform.ts";
import { formatWhere } from "../tables/releases/platforms.ts";
import { formatRanges } from "../tables/releases/spans.ts";
import { caveatOn } from "./other_platforms.ts";

/** Options for {@link renderFindings}. */
export interface FindingsOptions extends PrettyOptions {
  /** Print every finding in full, even a fault that repeats. Default: `false`. */
  readonly verbose?: boolean;
}

const COLOURS = { error: "red", warning: "yellow", note: "blue" } as const;
const FIX_FLAGS = { safe: "--fix", unsafe: "--unsafe-fixes" } as const;
const GROUP_FROM = 4;
const PLACES_SHOWN = 5;

/** A report for a terminal. The most severe findings come last, next to the summary; a fault that repeats is one group. */
export function renderFindings(report: Report, { palette = PLAIN, verbose = false }: FindingsOptions = {}): string {
  const faults = byFault(report.findings);
  const blocks = SEVERITIES.flatMap((severity) =>
    [...groupBy(faults.filter(([first]) => first.severity === severity), wordingOf).values()].flatMap((
      group,
    ) =>
      verbose || group.length < GROUP_FROM
        ? group.map((fault) => block(fault, report, palette))
        : [`${block(group[0], report, palette)}\n${repeats(group.slice(1).map(([first]) => first), palette)}`]
    )
  );
  const caveat = caveatOn(report.findings);
  const totals = summary({ ...report, findings: faults.map(([first]) => first) }, palette);
  return [...blocks, ...caveat ? [palette.dim(caveat)] : [], totals].join("\n\n");
}

// The same sentence about other names and values.
function wordingOf(fault: readonly Finding[]): string {
  const [{ rule, message }] = fault;
  return `${rule} ${fault.map(formatOccurrence)} ${message.replace(/`[^`]*`|"[^"]*"/g, "")}`;
}

function place({ file, line, column }: Finding): string {
  return printable(`${file}:${line}:${column}`);
}

function block(fault: readonly Finding[], { target }: Report, palette: Palette): string {
  const [finding] = fault;
  const { rule, severity, line, excerpt } = finding;
  const colour = palette[COLOURS[severity]];
  const gutter = " ".repeat(String(line).length);
  const lines = [
    `${colour(palette.bold(`${severity}[${rule}]`))} ${palette.bold(printable(finding.message))}`,
    `${gutter}${palette.dim("-->")} ${place(finding)}`,
  ];
  if (excerpt) {
    const shown = (start: number, end?: number): string =>
      printable(excerpt.text.slice(start, end).replaceAll("\t", "  "));
    const marks = "^".repeat(Math.max(columns(shown(excerpt.start, excerpt.end)), 1));
    lines.push(
      `${palette.dim(`${line} |`)} ${shown(0)}`,
      `${palette.dim(`${gutter} |`)} ${" ".repeat(columns(shown(0, excerpt.start)))}${colour(marks)}`,
    );
  }
  for (const { releases, ...where } of fault) {
    const everywhere = target.from !== target.to && formatRanges(releases) === formatRanges([target]);
    lines.push(
      `${gutter} ${palette.dim("= releases:")} ${formatRanges(releases)}${everywhere ? " (the whole target)" : ""}`,
    );
    if (where.platforms) lines.push(`${gutter} ${palette.dim("= platforms:")} ${formatWhere(where)}`);
  }
  for (const help of new Set(fault.map(({ help }) => help))) {
    lines.push(`${gutter} ${palette.dim("= help:")} ${printable(help)}`);
  }
  if (finding.fix) lines.push(`${gutter} ${palette.dim("= fix:")} ${FIX_FLAGS[finding.fix]}`);
  return lines.join("\n");
}

// East Asian scripts and emoji take two cells of a terminal.
function columns(text: string): number {
  // The pattern below is slow to compile, and most lines have no use for it.
  if (/^[ -~]*$/.test(text)) return text.length;
  return [...text].length +
    (text.match(/[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60\p{Emoji_Presentation}]/gu)?.length ?? 0);
}

function repeats(findings: readonly Finding[], palette: Palette): string {
  const hidden = findings.length - PLACES_SHOWN;
  return [
    `  ${palette.dim("= also")} in ${count(findings.length, "more place")} ${palette.dim("(--verbose shows each)")}:`,
    ...findings.slice(0, PLACES_SHOWN).map((finding) => `      ${place(finding)}`),
    ...hidden > 0 ? [`      and ${hidden} more`] : [],
  ].join("\n");
}

function summary({ findings, checked, target, baselined, since }: Report, palette: Palette): string {
  const tally = (severity: Severity): string[] => {
    const amount = findings.filter((finding) => finding.severity === severity).length;
    return amount === 0 ? [] : [palette[COLOURS[severity]](count(amount, severity))];
  };
  const found = findings.length === 0 ? palette.green("No findings") : listed(SEVERITIES.toReversed().flatMap(tally));
  const parts = [
    ...(["marketplaces", "plugins", "projects"] as const).filter((kind) => checked[kind] > 0)
      .map((kind) => count(checked[kind], kind.slice(0, -1))),
    ...checked.userFolders ? [count(checked.userFolders, "user configuration")] : [],
    ...checked.managedFolders ? [count(checked.managedFolders, "managed configuration")] : [],
    ...checked.agents > 0 || checked.instructions === 0 && checked.files === undefined
      ? [count(checked.agents, "agent file")]
      : [],
    ...checked.instructions > 0 ? [count(checked.instructions, "instruction file")] : [],
  ];
  if (checked.files || parts.length === 0) {
    parts.push(count(checked.files ?? 0, parts.length > 0 ? "other file" : "file"));
  }
  const range = formatRanges([target]);
  const releases = target.query === range ? range : `${printable(target.query)} (${range})`;
  const hidden = baselined ? ` The baseline hides ${count(baselined, "known finding")}.` : "";
  const older = since?.hidden
    ? ` Not shown: ${count(since.hidden, "finding")} that ${printable(since.ref)} had too.`
    : "";
  return `${found} in ${listed(parts)}, for Claude Code ${releases}${
    target.platforms ? ` on ${formatWhere(target)}` : ""
  }.${hidden}${older}`;
}

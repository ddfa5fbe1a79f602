import { count } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import { byFault } from "../lint/finding.ts";
import type { Coverage, Matrix } from "../queries/compat/matrix.ts";
import { narrowed } from "../queries/compat/narrow.ts";
import { outside, overlap, sizeOf } from "../queries/compat/ranges.ts";
import { acrossMachines, withoutGitBash } from "../tables/releases/by_platform.ts";
import { RELEASES } from "../tables/releases/list.ts";
import { formatWhere, holdsOn, machinesOf } from "../tables/releases/platforms.ts";
import { formatRanges, type ReleaseRange } from "../tables/releases/spans.ts";
import { caveatOn } from "./other_platforms.ts";

/** Which releases the terminal and Markdown forms of a matrix list. */
export interface CompatScopeOptions {
  /** List the releases outside the target that the files state, too. Default: `false`. */
  readonly allReleases?: boolean;
}

/** The stated target leads, unless the user asked about particular releases. */
function leadingTarget({ query, stated }: Matrix): Coverage | undefined {
  return query === "*" ? stated : undefined;
}

/** The answer to "which releases does this work on?": a headline, then how that compares with the other range. */
export function answer(matrix: Matrix): [headline: string, comparison?: string] {
  const [headline, comparison] = answerByRelease(matrix);
  const most = mostPlugins(matrix);
  const whole = most && `Taken as a whole, the folder ${headline.replace(/^\w/, (letter) => letter.toLowerCase())}`;
  return [most ?? headline, [whole, comparison, ...byPlatform(matrix)].filter(Boolean).join(" ")];
}

/** People install plugins one by one, so where most of them work on more releases than the whole tree does, that leads. */
function mostPlugins(matrix: Matrix): string | undefined {
  const target = leadingTarget(matrix);
  const { groups, findings, releases, works } = target ? narrowed(matrix, target) : matrix;
  const plugins = groups.filter(({ kind }) => kind === "plugin").map(({ works }) => works);
  const covering = (ranges: readonly ReleaseRange[]): number =>
    plugins.filter((own) => sizeOf(own.flatMap((a) => ranges.flatMap((b) => overlap(a, b)))) === sizeOf(ranges)).length;
  const [widest] = [...groupBy(plugins, formatRanges).values()].map(([ranges]) => ranges)
    .filter((ranges) => sizeOf(ranges) > sizeOf(works) && covering(ranges) > Math.max(plugins.length / 2, 1))
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  // With no plugin at fault, the error is in a file that they all need, such as the marketplace's.
  if (!widest || covering(widest) === plugins.length) return undefined;
  const where = sizeOf(widest) === releases.length && releases.length > 1
    ? `all ${count(releases.length, "release")} (${formatRanges(widest)})`
    : formatRanges(widest);
  return `${covering(widest)} of ${plugins.length} plugins work on ${where}${
    withWarnings(findings, outside(releases, []))
  }`;
}

/** The end of a headline: the warnings on some releases, if there are any, and a full stop. */
function withWarnings(findings: Matrix["findings"], ranges: readonly ReleaseRange[]): string {
  const warnings = byFault(
    findings.filter(({ severity, releases }) =>
      severity === "warning" && releases.some((a) => ranges.some((b) => overlap(a, b).length > 0))
    ),
  ).length;
  return warnings > 0 ? `, with ${count(warnings, "warning")}.` : ".";
}

/** The headline counts an error on any platform, so where platforms differ in their errors, each gets a sentence. */
function byPlatform(matrix: Matrix): string[] {
  const { platforms, findings } = matrix;
  if (!platforms) return [];
  const { releases } = leadingTarget(matrix) ?? matrix;
  const errors = findings.filter(({ severity }) => severity === "error");
  const answers = acrossMachines(machinesOf(platforms), (machine) => [
    { releases: outside(releases, errors.flatMap((error) => holdsOn(error, machine) ? error.releases : [])) },
  ], (answers) => answers.map(({ releases }) => ({ releases: withoutGitBash(releases) })));
  const sentences = answers.length === 1
    ? [`That is on ${formatWhere({ platforms })}.`]
    : answers.map((one) => `On ${formatWhere(one)} it works on ${formatRanges(one.releases) || "no release"}.`);
  return [...sentences, caveatOn([...findings, ...matrix.groups.flatMap(({ rows }) => rows)])];
}

function answerByRelease(matrix: Matrix): [headline: string, comparison?: string] {
  const { releases, works, stated } = matrix;
  const noun = releases.length === RELEASES.length ? "known release" : "target release";
  const leading = leadingTarget(matrix);
  if (leading) {
    const where = works.length > 0 ? `${sizeOf(works)}: ${formatRanges(works)}` : "none";
    return [
      headline(matrix, leading, "release", ` of the stated target, ${leading.query}`),
      leading.releases.length < releases.length ? `Of all ${count(releases.length, noun)}, it works on ${where}.` : "",
    ];
  }
  if (!stated) return [headline(matrix, matrix, noun)];
  const total = count(stated.releases.length, "of these releases is", "of these releases are");
  return [
    headline(matrix, matrix, noun),
    `${total} in the stated target, ${stated.query}, and it works on ${sizeOf(stated.works)} of them.`,
  ];
}

function headline({ findings }: Matrix, { releases, works }: Coverage, noun: string, owner = ""): string {
  const all = formatRanges(outside(releases, []));
  const working = sizeOf(works);
  const end = withWarnings(findings, works);
  const total = count(releases.length, noun) + owner;
  if (releases.length === 1) {
    return `${working ? "Works" : "Does not work"} on ${all}${owner && `, the only release${owner}`}${end}`;
  }
  if (working === 0) return `Works on none of the ${total} (${all}).`;
  if (working === releases.length) return `Works on all ${total} (${all})${end}`;
  return `Works on ${formatRanges(works)}: ${working} of ${total}${end}`;
}

/** The part of a matrix to list, and a sentence on what that hides. */
export function listedPart(matrix: Matrix, { allReleases }: CompatScopeOptions): { part: Matrix; hidden?: string } {
  const target = leadingTarget(matrix);
  if (allReleases || !target || target.releases.length === matrix.releases.length) return { part: matrix };
  const part = narrowed(matrix, target);
  const errors = part.findings.filter(({ severity, releases }) => severity === "error" && releases.length === 0).length;
  const others = count(matrix.releases.length - target.releases.length, "release");
  const what = errors > 0 ? `, and ${count(errors, "error that occurs", "errors that occur")} only there` : "";
  return { part, hidden: `Not shown: ${others} outside the stated target${what}. Add --all-releases to see them.` };
}

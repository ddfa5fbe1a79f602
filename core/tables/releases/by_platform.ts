// Regroups answers that vary along both axes, so that a reader meets each of them once.
import { sameData } from "../../base/same_data.ts";
import { groupBy } from "../../base/values.ts";
import { startsWithoutGitBash } from "../gates/windows.ts";
import { formatWhere, holdsOn, type Machine, machinesOf, type Where, whereAmong } from "./platforms.ts";
import { positionOf } from "./release.ts";
import { currentSince, formatRanges, joinRanges, type ReleaseRange } from "./spans.ts";

/** Releases on which something holds, on each of the platforms named, or on all if none is. */
export interface Occurrence extends Where {
  readonly releases: readonly ReleaseRange[];
}

type Placed = ReleaseRange & Where;

/** The machines that some answers tell apart. Where they tell none apart, one stands for all. */
export function machinesNamed(answers: readonly Where[]): readonly Machine[] {
  const named = machinesOf(answers.flatMap(({ platforms = [] }) => platforms));
  return named.filter((machine) => answers.length === 0 || answers.some((answer) => holdsOn(answer, machine)));
}

/** The part of some ranges on which Claude Code starts without Git Bash. */
export function withoutGitBash<R extends ReleaseRange>(ranges: readonly R[]): R[] {
  const first = currentSince(startsWithoutGitBash);
  return ranges.filter(({ to }) => positionOf(to) >= positionOf(first))
    .map((range) => positionOf(range.from) < positionOf(first) ? { ...range, from: first } : range);
}

/**
 * Asks about each machine, and gives each distinct answer once, with its platforms unless it holds on all. `started` cuts
 * answers down to the releases that start without Git Bash: that such a machine has no earlier ones does not set it apart.
 */
export function acrossMachines<T extends object>(
  machines: readonly Machine[],
  answersOn: (machine: Machine) => readonly T[],
  started: (answers: readonly T[]) => readonly T[] = (answers) => answers,
): (T & Where)[] {
  if (machines.length === 1) return [...answersOn(machines[0])];
  const answers = new Map(machines.map((machine) => [machine, answersOn(machine)]));
  if (answers.has("windows-powershell")) {
    const own = started(answers.get("windows-powershell")!);
    const others = machines.filter((machine) => machine !== "windows-powershell").toReversed();
    answers.set(
      "windows-powershell",
      others.map((other) => answers.get(other)!).find((other) => sameData(started(other), own)) ?? own,
    );
  }
  const all = machines.flatMap((machine) => {
    // An answer that one machine gives twice stays two answers.
    const seen = new Map<string, number>();
    return answers.get(machine)!.map((answer) => {
      const text = JSON.stringify(answer);
      seen.set(text, (seen.get(text) ?? 0) + 1);
      return { machine, answer, key: `${seen.get(text)}${text}` };
    });
  });
  return [...groupBy(all, ({ key }) => key).values()]
    .map((same) => ({ ...same[0].answer, ...whereAmong(same.map(({ machine }) => machine), machines) }));
}

/** Where some passes over a target lie: one occurrence for each set of machines that have the same releases. */
export function joinPasses(
  some: readonly (ReleaseRange & { readonly machines: readonly Machine[] })[],
  all: readonly Machine[],
): Occurrence[] {
  return acrossMachines(
    all,
    (machine) => occurring(some.filter(({ machines }) => machines.includes(machine))),
    startedOccurrences,
  );
}

/** The same for some of a query's spans. */
export function joinSpans(some: readonly Placed[], all: readonly Placed[]): Occurrence[] {
  return acrossMachines(
    machinesNamed(all),
    (machine) => occurring(some.filter((span) => holdsOn(span, machine))),
    startedOccurrences,
  );
}

/** For {@link acrossMachines}, when the answers have `releases`. */
export function startedOccurrences<T extends Occurrence>(answers: readonly T[]): T[] {
  return answers.map((one) => ({ ...one, releases: withoutGitBash(one.releases) })).filter(({ releases }) =>
    releases.length > 0
  );
}

function occurring(ranges: readonly ReleaseRange[]): Occurrence[] {
  return ranges.length > 0 ? [{ releases: joinRanges(ranges) }] : [];
}

/** The spans that a target of one machine would have had. */
export function spansOn<S extends Placed>(spans: readonly S[], machine: Machine): S[] {
  const merged: S[] = [];
  for (const { platforms: _, gitBash: __, ...rest } of spans.filter((span) => holdsOn(span, machine))) {
    const [span, previous] = [rest as S, merged.at(-1)];
    const continues = previous && joinRanges([previous, span]).length === 1 &&
      sameData(previous, { ...span, from: previous.from, to: previous.to });
    if (continues) merged[merged.length - 1] = { ...previous, to: span.to };
    else merged.push(span);
  }
  return merged;
}

/** For people: `A to B`, or `A to B (Windows)`. */
export function formatOccurrence(occurrence: Occurrence): string {
  return formatRanges(occurrence.releases) + whereSuffix(occurrence);
}

/** The same for one span. */
export function formatSpan(span: Placed): string {
  return formatRanges([span]) + whereSuffix(span);
}

/** ` (Windows)`, or nothing for an answer that holds on every platform. */
export function whereSuffix(where: Where): string {
  return where.platforms ? ` (${formatWhere(where)})` : "";
}

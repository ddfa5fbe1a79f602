// Regroups answers that vary along both axes, so that a reader meets each of them once.
import { sameData } from "../../base/same_data.ts";
import { groupBy } from "../../base/values.ts";
import { formatWhere, holdsOn, type Machine, machinesOf, type Where, whereAmong } from "./platforms.ts";
import { formatRanges, joinRanges, type ReleaseRange } from "./spans.ts";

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

/** Asks about each machine, and gives each distinct answer once, with its platforms unless it holds on all. */
export function acrossMachines<T extends object>(
  machines: readonly Machine[],
  answersOn: (machine: Machine) => readonly T[],
): (T & Where)[] {
  if (machines.length === 1) return [...answersOn(machines[0])];
  const all = machines.flatMap((machine) => {
    // An answer that one machine gives twice stays two answers.
    const seen = new Map<string, number>();
    return answersOn(machine).map((answer) => {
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
  return acrossMachines(all, (machine) => occurring(some.filter(({ machines }) => machines.includes(machine))));
}

/** The same for some of a query's spans. */
export function joinSpans(some: readonly Placed[], all: readonly Placed[]): Occurrence[] {
  return acrossMachines(machinesNamed(all), (machine) => occurring(some.filter((span) => holdsOn(span, machine))));
}

function occurring(ranges: readonly ReleaseRange[]): Occurrence[] {
  return ranges.length > 0 ? [{ releases: joinRanges(ranges) }] : [];
}

/** The spans that a target of one machine would have had. */
export function spansOn<S extends Placed>(spans: readonly S[], machine: Machine): S[] {
  if (!spans.some(({ platforms }) => platforms)) return [...spans];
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

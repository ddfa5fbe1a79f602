import { once } from "../../base/once.ts";
import { groupBy } from "../../base/values.ts";
import type { Gate } from "../gates/gate.ts";
import { startsWithoutGitBash } from "../gates/windows.ts";
import { RELEASES } from "./list.ts";
import { type Machine, machinesOf, type Where, whereOf } from "./platforms.ts";
import { positionOf, Release } from "./release.ts";
import type { Target } from "./target.ts";

/** Consecutive releases, both ends included. */
export interface ReleaseRange {
  /** The oldest version. */
  readonly from: string;
  /** The newest version. */
  readonly to: string;
}

/** Consecutive releases that give one answer. Where platforms differ, each answer has a span with the same releases. */
export interface Span<T> extends ReleaseRange, Where {
  /** The answer on each of these releases. */
  readonly value: T;
}

/** One pass of a computation. */
export interface Pass<T> extends ReleaseRange {
  readonly value: T;
  /** Every machine of the target, or one where the computation read something that may differ between them. */
  readonly machines: readonly Machine[];
  /** The answer rests on a gate that has no evidence this far back. */
  readonly assumed: boolean;
}

/** Runs `compute` once for each stretch of the target, and each machine, on which the gates that it reads stay the same. */
export function passes<T>(target: Target, compute: (release: Release) => T): Pass<T>[] {
  const { machines, settings, runs } = layoutOf(target);
  const found: Pass<T>[] = [];
  for (const { start, end } of runs) {
    for (let position = start, next; position < end; position = next) {
      const first = new Release(position, settings[0]);
      const value = compute(first);
      const from = RELEASES[position];
      next = Math.min(end, first.reach.end);
      if (!first.reach.machine) {
        found.push({ from, to: RELEASES[next - 1], value, assumed: first.reach.assumed, machines });
        continue;
      }
      const { running, until } = machinesAt(position, machines);
      const releases = [first, ...settings.slice(1, running.length).map((setting) => new Release(position, setting))];
      const values = [value, ...releases.slice(1).map((release) => compute(release))];
      next = Math.min(next, until, ...releases.map(({ reach }) => reach.end));
      const to = RELEASES[next - 1];
      releases.forEach(({ reach: { assumed } }, at) =>
        found.push({ from, to, value: values[at], assumed, machines: [running[at]] })
      );
    }
  }
  return found;
}

const layoutOf = once((target: Target) => {
  const machines = machinesOf(target.platforms);
  return {
    machines,
    settings: machines.map((machine) => ({ machine, headless: target.headless })),
    runs: rangesOf(target).map(({ from, to }) => ({ start: positionOf(from), end: positionOf(to) + 1 })),
  };
});

/** Those of some machines on which each of some releases starts. */
export function machinesStarting(machines: readonly Machine[], versions: readonly string[]): readonly Machine[] {
  return versions.reduce((left, version) => machinesAt(positionOf(version), left).running, machines);
}

/** The machines on which a release starts at all, and the position up to which that stays so. */
function machinesAt(position: number, machines: readonly Machine[]): { running: readonly Machine[]; until: number } {
  const release = new Release(position);
  const running = machines.filter((machine) => machine !== "windows-powershell" || release.read(startsWithoutGitBash));
  return { running, until: release.reach.end };
}

/**
 * Evaluates `compute` over a target, and merges neighbours whose answers are equal as JSON.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 * import { findGate, parseTarget } from "../../../mod.ts";
 *
 * const depth = findGate("spawn.defaultDepth")!;
 * deepStrictEqual(spans(parseTarget("2.1.216 - 2.1.220"), (release) => release.read(depth) !== 1), [
 *   { from: "2.1.216", to: "2.1.216", value: true },
 *   { from: "2.1.217", to: "2.1.218", value: false },
 *   { from: "2.1.219", to: "2.1.220", value: true },
 * ]);
 * ```
 */
export function spans<T>(target: Target, compute: (release: Release) => T): Span<T>[] {
  const merged: { from: string; to: string; answers: (Where & { value: T })[] }[] = [];
  for (const stretch of groupBy(passes(target, compute), ({ from }) => from).values()) {
    const [{ from, to }] = stretch;
    const answers = answersOf(stretch);
    const previous = merged.at(-1);
    if (previous && adjoins(previous, from) && JSON.stringify(previous.answers) === JSON.stringify(answers)) {
      previous.to = to;
    } else merged.push({ from, to, answers });
  }
  return merged.flatMap(({ from, to, answers }) => answers.map((answer) => ({ from, to, ...answer })));
}

/** A span with the keys of its answer in place of `value`, as the queries give it. */
export function flattened<T extends object>({ value, ...place }: Span<T>): ReleaseRange & Where & T {
  return { ...place, ...value };
}

/** The distinct answers on one stretch, each with its platforms if there are several. */
function answersOf<T>(stretch: readonly Pass<T>[]): (Where & { value: T })[] {
  const groups = stretch.length > 1 ? [...groupBy(stretch, ({ value }) => JSON.stringify(value)).values()] : [stretch];
  return groups.map((same) => ({
    ...groups.length > 1 && whereOf(same.flatMap(({ machines }) => machines)),
    value: same[0].value,
  }));
}

/** The releases of a target that pass a test, on at least one of its machines. */
export function releasesWhere(target: Target, test: (release: Release) => boolean): ReleaseRange[] {
  return joinRanges(passes(target, test).filter(({ value }) => value));
}

/** Whether every release of a target passes a test, on every machine. */
export function everyRelease(target: Target, test: (release: Release) => boolean): boolean {
  return passes(target, test).every(({ value }) => value);
}

/** The release since which a gate has had its present value. For messages that name the first release that works. */
export function currentSince(gate: Gate): string {
  return gate.history[gate.history.length - 1].since;
}

/** A target as unbroken ranges: one, unless its query has alternatives. */
export const rangesOf: (target: Target) => ReleaseRange[] = once(({ releases, from, to }: Target): ReleaseRange[] =>
  positionOf(to) - positionOf(from) + 1 === releases.length
    ? [{ from, to }]
    : joinRanges(releases.map((from) => ({ from, to: from })))
);

/** Sorts ranges and joins those that touch or overlap. */
export function joinRanges(ranges: readonly ReleaseRange[]): ReleaseRange[] {
  const joined: ReleaseRange[] = [];
  for (const { from, to } of ranges.toSorted((a, b) => positionOf(a.from) - positionOf(b.from))) {
    const previous = joined.at(-1);
    if (!previous || positionOf(from) > positionOf(previous.to) + 1) joined.push({ from, to });
    else if (positionOf(to) > positionOf(previous.to)) joined[joined.length - 1] = { from: previous.from, to };
  }
  return joined;
}

/** Ranges for people: `A to B, C`. */
export function formatRanges(ranges: readonly ReleaseRange[]): string {
  return ranges.map(({ from, to }) => from === to ? from : `${from} to ${to}`).join(", ");
}

function adjoins(range: ReleaseRange, version: string): boolean {
  return positionOf(range.to) + 1 === positionOf(version);
}

import { UsageError } from "../../base/errors.ts";
import { once } from "../../base/once.ts";
import type { Gate } from "../gates/gate.ts";
import { RELEASES } from "./list.ts";

const POSITIONS = new Map(RELEASES.map((version, position) => [version, position]));

/** Where a listed release stands in `RELEASES`. */
export function positionOf(version: string): number {
  const position = POSITIONS.get(version);
  if (position === undefined) throw new UsageError(`${JSON.stringify(version)} is not a release that the tables know`);
  return position;
}

const startsOf = once(({ history }: Gate) => history.map(({ since }) => positionOf(since)));

/** The run of releases, `start` up to but not including `end`, on which a set of gate reads gives the same values. */
export interface Reach {
  /** The index in `RELEASES` of the first release. */
  start: number;
  /** The index in `RELEASES` just past the last release. */
  end: number;
  /** Some gate was read before its first evidence, so the result is an assumption. */
  assumed: boolean;
}

/**
 * A release as logic sees it: a way to read gates. It has no version to compare, so a result can depend on the
 * release only through `read`, and `reach` then says how far that result holds.
 */
export class Release {
  /** The releases on which every gate read so far has the same value as here. */
  readonly reach: Reach = { start: 0, end: RELEASES.length, assumed: false };

  /** `position` is the release's index in `RELEASES`. Programs call `releaseAt`. */
  constructor(readonly position: number) {}

  /** The gate's value here. Read a gate only when the input makes it matter: each read can shorten the span. */
  read<T>(gate: Gate<T>): T {
    const starts = startsOf(gate);
    let index = starts.length - 1;
    while (index >= 0 && starts[index] > this.position) index--;
    this.narrow({
      start: index < 0 ? 0 : starts[index],
      end: starts[index + 1] ?? RELEASES.length,
      assumed: index < 0,
    });
    return gate.history[Math.max(index, 0)].value;
  }

  /** Takes on the reads of another computation. */
  narrow({ start, end, assumed }: Reach): void {
    this.reach.start = Math.max(this.reach.start, start);
    this.reach.end = Math.min(this.reach.end, end);
    this.reach.assumed ||= assumed;
  }
}

/** The listed release with this version. */
export function releaseAt(version: string): Release {
  return new Release(positionOf(version));
}

/** Remembers a computation for each subject and run of releases. A remembered result replays its reads. */
export function perRelease<S extends object, T>(
  compute: (subject: S, release: Release) => T,
): (subject: S, release: Release) => T {
  const results = new WeakMap<S, { reach: Reach; value: T }[]>();
  return (subject, release) => {
    const known = results.get(subject) ?? [];
    let result = known.find(({ reach }) => reach.start <= release.position && release.position < reach.end);
    if (!result) {
      const own = new Release(release.position);
      result = { value: compute(subject, own), reach: own.reach };
      results.set(subject, [...known, result]);
    }
    release.narrow(result.reach);
    return result.value;
  };
}

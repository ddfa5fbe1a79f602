import { reuse, track, type Tracked } from "../../base/dependencies.ts";
import { UsageError } from "../../base/errors.ts";
import { once } from "../../base/once.ts";
import type { Gate, GateVariant } from "../gates/gate.ts";
import { RELEASES } from "./list.ts";
import { type Machine, platformOf } from "./platforms.ts";

const POSITIONS = new Map(RELEASES.map((version, position) => [version, position]));

/** Where a listed release stands in `RELEASES`. */
export function positionOf(version: string): number {
  const position = POSITIONS.get(version);
  if (position === undefined) throw new UsageError(`${JSON.stringify(version)} is not a release that the tables know`);
  return position;
}

const startsOf = once(({ history }: GateVariant) => history.map(({ since }) => positionOf(since)));

/** The run of releases, `start` up to but not including `end`, on which a set of gate reads gives the same values. */
export interface Reach {
  /** The index in `RELEASES` of the first release. */
  start: number;
  /** The index in `RELEASES` just past the last release. */
  end: number;
  /** Some gate was read before its first evidence, so the result is an assumption. */
  assumed: boolean;
  /** Set when the result may hold only on this kind of machine. */
  machine?: Machine;
  /** Set when the result may hold only in a headless session (`true`), or only at a terminal (`false`). */
  headless?: boolean;
}

/** Where and how a release is run. */
export interface Setting {
  /** Default: `linux`. */
  readonly machine?: Machine;
  /** The session is one of `claude -p`. Default: it is at a terminal. */
  readonly headless?: boolean;
}

/**
 * A release as logic sees it: a way to read gates. It has no version to compare, so a result can depend on the
 * release only through `read`, and `reach` then says how far that result holds.
 */
export class Release {
  /** The releases on which every gate read so far has the same value as here. */
  readonly reach: Reach = { start: 0, end: RELEASES.length, assumed: false };

  /** `position` is the release's index in `RELEASES`. Programs call `releaseAt`. */
  constructor(readonly position: number, readonly setting?: Setting) {}

  /** The gate's value here. Read a gate only when the input makes it matter: each read can shorten the span. */
  read<T>(gate: Gate<T>): T {
    const variant = gate.variants ? variantOn(this, gate.variants) ?? gate : gate;
    const starts = startsOf(variant);
    let index = starts.length - 1;
    while (index >= 0 && starts[index] > this.position) index--;
    this.narrow({
      start: index < 0 ? 0 : starts[index],
      end: starts[index + 1] ?? RELEASES.length,
      assumed: index < 0,
    });
    return variant.history[Math.max(index, 0)].value;
  }

  /** Takes on the reads of another computation. */
  narrow({ start, end, assumed, machine, headless }: Reach): void {
    this.reach.start = Math.max(this.reach.start, start);
    this.reach.end = Math.min(this.reach.end, end);
    this.reach.assumed ||= assumed;
    if (machine !== undefined) this.reach.machine = machine;
    if (headless !== undefined) this.reach.headless = headless;
  }
}

/** The listed release with this version. */
export function releaseAt(version: string, setting?: Setting): Release {
  return new Release(positionOf(version), setting);
}

/** The kind of machine, for facts about the system and not about Claude Code. Like a gate's read, it narrows the span. */
export function readMachine(release: Release): Machine {
  return release.reach.machine = release.setting?.machine ?? "linux";
}

/** Whether the release runs on Windows. Ask only when the input makes it matter, as with {@link readMachine}. */
export function isOnWindows(release: Release): boolean {
  return platformOf(readMachine(release)) === "windows";
}

/** Whether the session is one of `claude -p`. Like a gate's read, it is noted in the release's reach. */
export function isHeadless(release: Release): boolean {
  return release.reach.headless = release.setting?.headless ?? false;
}

function variantOn<T>(release: Release, variants: NonNullable<Gate<T>["variants"]>): GateVariant<T> | undefined {
  const machine = Object.keys(variants).some((setting) => setting !== "headless") ? readMachine(release) : "linux";
  const own = machine === "linux"
    ? undefined
    : variants[machine] ?? (machine === "macos" ? undefined : variants.windows);
  return own ?? (variants.headless && isHeadless(release) ? variants.headless : undefined);
}

function covers({ start, end, machine, headless }: Reach, { position, setting }: Release): boolean {
  return start <= position && position < end &&
    (machine === undefined || machine === (setting?.machine ?? "linux")) &&
    (headless === undefined || headless === (setting?.headless ?? false));
}

/** Remembers a computation for each subject and run of releases. A remembered result replays its reads. */
export function perRelease<S extends object, T>(
  compute: (subject: S, release: Release) => T,
): (subject: S, release: Release) => T {
  const results = new WeakMap<S, (Tracked<T> & { reach: Reach })[]>();
  return (subject, release) => {
    const known = results.get(subject) ?? [];
    let result = known.find((it) => covers(it.reach, release) && reuse(it));
    if (!result) {
      const own = new Release(release.position, release.setting);
      const { value, dependency } = track(() => compute(subject, own));
      result = { value, dependency, reach: own.reach };
      results.set(subject, [...known.filter((it) => it.dependency?.isCurrent ?? true), result]);
    }
    release.narrow(result.reach);
    return result.value;
  };
}

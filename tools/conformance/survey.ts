import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../core/base/values.ts";
import { RELEASES } from "../../core/tables/releases/list.ts";
import { bisect } from "./bisect.ts";
import { type CaseFile, compareVersions, gateValues, joinRuns, recordedAt, type Seen } from "./cases.ts";
import { differences } from "./difference.ts";
import { observe, type Observer, observeSteadily } from "./observe.ts";

/** A release on which a case gives another value than on the one before. */
export interface Change {
  readonly version: string;
  readonly name: string;
  readonly differences: readonly string[];
  /** The new value of each gate that changes with it. */
  readonly gates: Readonly<Record<string, unknown>>;
}

/** What a case does from the known release on. */
export interface Surveyed {
  readonly entry: CaseFile;
  readonly runs: readonly Seen[];
}

/** Releases in a row that the tables lack. */
export interface Stretch {
  /** The release in the tables before them. Its record is taken as true. */
  readonly known: string;
  readonly newer: readonly string[];
  /** The release in the tables after them, when they fill a gap. */
  readonly next?: string;
}

/** Options for {@link survey}. */
export interface SurveyOptions extends Stretch {
  /** Whether to run each release, not only the newest and those that a bisection needs. */
  readonly onEach: boolean;
  /** The releases in the tables. */
  readonly listed?: readonly string[];
  readonly look?: Observer;
}

/**
 * The published releases that `listed` lacks, without pre-releases, the newest stretch first. A mirror may show a
 * release only after later ones, so gaps count too.
 */
export function unlisted(listed: readonly string[], published: readonly string[]): Stretch[] {
  const missing = published.filter((version) => /^\d+\.\d+\.\d+$/.test(version) && !listed.includes(version));
  const placeOf = (version: string): number => listed.findLastIndex((known) => compareVersions(known, version) < 0);
  return [...groupBy(missing.sort(compareVersions), placeOf)].filter(([place]) => place >= 0)
    .map(([place, newer]) => ({ known: listed[place], newer, next: listed.at(place + 1) })).reverse();
}

/** Runs a case on releases that the tables lack. A case whose record starts after `known` gives `undefined`. */
export async function survey(entry: CaseFile, options: SurveyOptions): Promise<Surveyed | undefined> {
  const { known, newer, listed = RELEASES, look = observe } = options;
  const recorded = recordedAt(entry.spec, known);
  if (!recorded) return undefined;
  // A case that ran on every release so far keeps that standing.
  const onEach = options.onEach || entry.spec.sweptTo !== undefined;
  // A machine without Wine or tmux skips some cases, whose records then end before the tables do.
  const start = compareVersions(recorded.to, known) < 0 ? recorded.to : known;
  const missed = listed.filter((version) =>
    compareVersions(start, version) < 0 && compareVersions(version, known) <= 0
  );
  const runs = await bisect(
    [start, ...missed, ...newer],
    onEach ? [...missed, ...newer] : [],
    (version, values) =>
      version === start ? Promise.resolve(recorded.value) : observeSteadily(entry.spec, version, values, look),
  );
  return { entry, runs };
}

/** Every change in these cases, oldest first. */
export function changesIn(surveyed: readonly Surveyed[]): Change[] {
  return surveyed.flatMap(({ entry: { name, spec }, runs }) =>
    runs.slice(1).map(({ from, value }, index): Change => {
      const before = runs[index].value;
      const [old, now] = [before, value].map((seen) => {
        try {
          return gateValues(spec, seen);
        } catch {
          // A release that breaks the case gives a value of another shape. The differences show it.
          return {};
        }
      });
      const gates = Object.entries(now).filter(([id, read]) => read !== undefined && !isDeepStrictEqual(read, old[id]));
      return { version: from, name, differences: differences(before, value), gates: Object.fromEntries(gates) };
    })
  ).sort((a, b) => compareVersions(a.version, b.version));
}

/** A case's record, with what was surveyed up to `last` put between the known release and `next`. */
export function recordThrough({ entry: { spec: { seen = [] } }, runs }: Surveyed, last: string, next?: string): Seen[] {
  const upTo = (record: readonly Seen[], end: string): Seen[] =>
    record.filter(({ from }) => compareVersions(from, end) <= 0)
      .map((run, index, kept) => index === kept.length - 1 ? { ...run, to: end } : run);
  const rest = next === undefined ? [] : seen.filter(({ to }) => compareVersions(to, next) >= 0)
    .map((run, index) => index === 0 ? { ...run, from: next } : run);
  return joinRuns([...upTo(seen, runs[0].from), ...upTo(runs, last), ...rest]);
}

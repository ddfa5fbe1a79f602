import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { borrowCache } from "../../generator/harness/cache.ts";
import { print, tell } from "../../generator/terminal.ts";
import { amendCase, type Case, type CaseFile, joinRuns, recordedAt } from "./cases.ts";
import { differences } from "./difference.ts";
import { observe, type Observer, observeSteadily } from "./observe.ts";

/** Options for {@link sweep}. */
export interface SweepOptions {
  readonly releases: readonly string[];
  /** Each result is added here as it comes, so a sweep that was stopped goes on where it was. */
  readonly journal: string;
  /** Whether the releases that it fetches stay in the cache. */
  readonly keep?: boolean;
  readonly look?: Observer;
}

/**
 * Runs cases on every release that their records cover, one release at a time, and then rewrites the records.
 * Gives the number of runs that departed from them.
 */
export async function sweep(
  cases: readonly CaseFile[],
  { releases, journal, keep, look = observe }: SweepOptions,
): Promise<number> {
  const results = readJournal(journal);
  const giveBack = borrowCache();
  const keys = new Map(cases.map(({ spec }) => [spec, fingerprint(spec)]));
  const keyOf = (spec: Case, version: string): string => `${keys.get(spec)} ${version}`;
  let departures = 0;

  for (const [index, version] of releases.entries()) {
    tell(`${version} (${index + 1} of ${releases.length})`);
    for (const { name, spec } of cases) {
      const recorded = recordedAt(spec, version);
      if (!recorded) continue;
      const key = keyOf(spec, version);
      if (!results.has(key)) {
        results.set(key, await observeSteadily(spec, version, [recorded.value], look));
        fs.appendFileSync(journal, `${JSON.stringify([key, results.get(key)])}\n`);
      }
      const lines = differences(recorded.value, results.get(key));
      if (lines.length > 0) departures++;
      for (const line of lines) print(`${name} on ${version}: ${line}`);
    }
    if (!keep) giveBack(version);
  }

  for (const entry of cases) {
    const runs = releases.filter((version) => recordedAt(entry.spec, version))
      .map((version) => ({ from: version, to: version, value: results.get(keyOf(entry.spec, version)) }));
    if (runs.length > 0) amendCase(entry, { sweptTo: releases.at(-1), seen: joinRuns(runs) });
  }
  return departures;
}

/** Results of a case that has since been edited are not reused. */
function fingerprint(spec: Case): string {
  const run = Object.entries(spec).filter(([key]) => !["claim", "gates", "hints", "sweptTo", "seen"].includes(key));
  return createHash("sha256").update(JSON.stringify(Object.fromEntries(run))).digest("hex").slice(0, 12);
}

function readJournal(journal: string): Map<string, unknown> {
  fs.mkdirSync(path.dirname(journal), { recursive: true });
  // A line that was cut short has no line end, and is dropped.
  const bytes = fs.readFileSync(journal, { flag: "a+" });
  fs.truncateSync(journal, bytes.lastIndexOf("\n") + 1);
  return new Map(bytes.toString().split("\n").slice(0, -1).map((line) => JSON.parse(line)));
}

import os from "node:os";
import { isDeepStrictEqual } from "node:util";
import { joinRuns, type Seen } from "./cases.ts";

/** A run spends part of its time waiting, for a download or for the release. */
const CONCURRENT_RUNS = os.availableParallelism() + 1;

/**
 * The runs of equal values over `releases`. It looks at the first, the last and the `samples`, and halves each gap
 * whose ends differ. So every boundary is exact, but a change that was undone within a gap goes unseen.
 * Fetching a release costs several runs, so a gap is split at one of the `cached` releases where it holds any.
 */
export async function bisect(
  releases: readonly string[],
  samples: readonly string[],
  valueOn: (version: string, known: readonly unknown[]) => Promise<unknown>,
  cached: readonly string[] = [],
): Promise<Seen[]> {
  const values = new Map<number, unknown>();
  const looked = (): number[] => [...values.keys()].sort((a, b) => a - b);

  function split(low: number, high: number): number[] {
    if (high - low < 2 || isDeepStrictEqual(values.get(low), values.get(high))) return [];
    const half = Math.floor((low + high) / 2);
    const [middle = half] = [...releases.keys()].slice(low + 1, high).filter((at) => cached.includes(releases[at]))
      .sort((a, b) => Math.abs(a - half) - Math.abs(b - half));
    return [middle];
  }

  let round = [...releases.keys()]
    .filter((index) => index === 0 || index === releases.length - 1 || samples.includes(releases[index]));
  while (round.length > 0) {
    const queue = round.values();
    await Promise.all(Array.from({ length: CONCURRENT_RUNS }, async () => {
      for (const index of queue) values.set(index, await valueOn(releases[index], [...values.values()]));
    }));
    round = looked().flatMap((high, at, all) => at === 0 ? [] : split(all[at - 1], high));
  }
  return joinRuns(looked().map((index) => ({ from: releases[index], to: releases[index], value: values.get(index) })));
}

import { isDeepStrictEqual } from "node:util";
import { joinRuns, type Seen } from "./cases.ts";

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
  const visit = async (index: number): Promise<void> => {
    values.set(index, await valueOn(releases[index], [...values.values()]));
  };
  const halve = async (low: number, high: number): Promise<void> => {
    if (high - low < 2 || isDeepStrictEqual(values.get(low), values.get(high))) return;
    const half = Math.floor((low + high) / 2);
    const [middle = half] = [...releases.keys()].slice(low + 1, high).filter((at) => cached.includes(releases[at]))
      .sort((a, b) => Math.abs(a - half) - Math.abs(b - half));
    await visit(middle);
    await halve(low, middle);
    await halve(middle, high);
  };
  const points = [...releases.keys()]
    .filter((index) => index === 0 || index === releases.length - 1 || samples.includes(releases[index]));
  for (const [position, index] of points.entries()) {
    await visit(index);
    if (position > 0) await halve(points[position - 1], index);
  }
  return joinRuns(
    [...values].sort(([a], [b]) => a - b)
      .map(([index, value]) => ({ from: releases[index], to: releases[index], value })),
  );
}

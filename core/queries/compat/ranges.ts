import { positionOf } from "../../tables/releases/release.ts";
import { joinRanges, type ReleaseRange } from "../../tables/releases/spans.ts";

/** Whether a range holds a release. */
export function holds({ from, to }: ReleaseRange, version: string): boolean {
  const position = positionOf(version);
  return positionOf(from) <= position && position <= positionOf(to);
}

/** The releases that two ranges share: one range, or none. */
export function overlap(a: ReleaseRange, b: ReleaseRange): ReleaseRange[] {
  if (!holds(a, b.from) && !holds(b, a.from)) return [];
  return [{ from: holds(b, a.from) ? a.from : b.from, to: holds(b, a.to) ? a.to : b.to }];
}

/** How many releases some ranges hold. They must not overlap. */
export function sizeOf(ranges: readonly ReleaseRange[]): number {
  return ranges.reduce((sum, { from, to }) => sum + positionOf(to) - positionOf(from) + 1, 0);
}

/** The releases that none of the ranges holds. */
export function outside(releases: readonly string[], ranges: readonly ReleaseRange[]): ReleaseRange[] {
  const joined = joinRanges(ranges);
  const left = releases.filter((version) => !joined.some((range) => holds(range, version)));
  return joinRanges(left.map((from) => ({ from, to: from })));
}

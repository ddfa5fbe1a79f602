import type { CompactionPlan } from "./compaction.ts";

/** A stretch of growth: from the size after turn `from` to the size at the end of turn `to`. */
export interface Tooth {
  readonly from: number;
  readonly to: number;
  readonly low: number;
  readonly high: number;
  readonly compacts: boolean;
}

/** The part of a run that a picture shows. */
export interface Sawtooth {
  readonly teeth: readonly Tooth[];
  readonly lastTurn: number;
  /** Whether the run goes on past `lastTurn`, in teeth like the last. */
  readonly cut: boolean;
}

/** The first teeth of a run. */
export function sawtooth(plan: CompactionPlan, mostTeeth: number): Sawtooth {
  const { fixed, perTurn, turns } = plan.inputs;
  const { firstCompaction, gap = 0, floor } = plan;
  const end = Math.min(turns, gap > 0 ? turns : firstCompaction ?? plan.overflowsAt ?? turns);
  const teeth: Tooth[] = [];
  let from = 0;
  while (from < end && teeth.length < mostTeeth) {
    const [low, due] = from === 0 ? [fixed, firstCompaction ?? Infinity] : [floor, from + gap];
    const to = Math.min(due, end);
    teeth.push({ from, to, low, high: low + (to - from) * perTurn, compacts: to === due });
    from = to;
  }
  return { teeth, lastTurn: from, cut: from < end };
}

import type { CompactionPlan } from "../queries/plan/compaction.ts";
import type { Comparison } from "../queries/plan/delegation.ts";
import type { FanoutPlan } from "../queries/plan/fanout.ts";
import { figure } from "../queries/plan/quantity.ts";

/** What every plan says of itself. */
export const CAVEAT = "This is an estimate, not a measurement.";

/** `1 turn`, `1,000 turns`. */
export function amount(value: number, noun: string): string {
  return `${figure(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** Whether the run can continue indefinitely, in one sentence. */
export function compactionAnswer(plan: CompactionPlan): string {
  const { firstCompaction, gap, bound, floor, room, overflowsAt, inputs: { threshold, turns } } = plan;
  const at = (turn: number): string =>
    `at turn ${figure(turn)}${turn > turns ? ` (past the ${figure(turns)} planned)` : ""}`;
  const space = `the ${figure(room)} tokens that the window leaves`;
  if (threshold === null) {
    return `The run cannot continue indefinitely: automatic compaction is off, so it outgrows ${space} ${
      at(overflowsAt!)
    }.`;
  }
  if (gap === undefined) {
    return `The run cannot continue indefinitely: it ${plan.thrashing ? "thrashes" : "would thrash"} ${
      at(firstCompaction!)
    }, as a compaction leaves ${figure(floor)} tokens and the threshold is ${figure(threshold)}.`;
  }
  if (plan.forever) {
    return `The run can continue indefinitely: it compacts ${
      gap === 1 ? "every turn" : `every ${amount(gap, "turn")}`
    } ` +
      `and stays below ${figure(bound!)} tokens.`;
  }
  return overflowsAt === undefined
    ? `The run may not be able to continue indefinitely: the threshold and one turn come to ` +
      `${figure(bound!)}, more than ${space}.`
    : `The run cannot continue indefinitely: it outgrows ${space} ${at(overflowsAt)}, before it is compacted.`;
}

/** Whether delegating pays and from which turn, as the rest of a sentence that starts with "delegating". */
export function delegationVerdict(
  { inline, delegated, breakEvenTurns, savedPerTurn, losesFromTurn }: Comparison,
): string {
  const extra = delegated - inline;
  const now = extra === 0
    ? "it costs the same now"
    : `it costs ${amount(Math.abs(extra), "token")} ${extra < 0 ? "less" : "more"} now`;
  const later = savedPerTurn === 0
    ? "later turns cost the same"
    : `each later turn ${savedPerTurn > 0 ? `saves ${figure(savedPerTurn)}` : `costs ${figure(-savedPerTurn)} more`}`;
  let verdict: string;
  if (breakEvenTurns === null || extra === 0 && savedPerTurn <= 0) verdict = "never pays off";
  else if (losesFromTurn !== undefined) {
    verdict = `pays off at first, but costs more after ${amount(losesFromTurn, "more turn")}`;
  } else if (extra < 0) verdict = "pays off immediately";
  else if (extra === 0) verdict = "pays off after 1 more turn";
  else if (extra === breakEvenTurns * savedPerTurn) {
    verdict = `breaks even after ${amount(breakEvenTurns, "more turn")}`;
  } else verdict = `pays off after ${amount(breakEvenTurns, "more turn")}`;
  return `${verdict}: ${now}, and ${later}.`;
}

/** Whether delegating pays and from which turn, in one sentence. */
export function delegationAnswer(plan: Comparison): string {
  return `Delegating ${delegationVerdict(plan)}`;
}

/** How many agents can run concurrently, in one sentence. */
export function fanoutAnswer({ maxAgents }: FanoutPlan): string {
  const subagents = maxAgents === 1 ? "no subagent" : amount(maxAgents - 1, "subagent");
  return `At most ${amount(maxAgents, "agent")} can run concurrently: the main conversation and ${subagents}.`;
}

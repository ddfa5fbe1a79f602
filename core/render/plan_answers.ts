import type { CompactionPlan } from "../queries/plan/compaction.ts";
import type { Comparison } from "../queries/plan/delegation.ts";
import type { FanoutPlan } from "../queries/plan/fanout.ts";
import { figure } from "../queries/plan/quantity.ts";

/** What every plan says of itself. */
export const CAVEAT = "This is a model, not a measurement.";

/** `1 turn`, `1,000 turns`. */
export function amount(value: number, noun: string): string {
  return `${figure(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** Whether the run can go on for ever, in one sentence. */
export function compactionAnswer(plan: CompactionPlan): string {
  const { firstCompaction, gap, bound, floor, room, overflowsAt, inputs: { threshold, turns } } = plan;
  const at = (turn: number): string =>
    `at turn ${figure(turn)}${turn > turns ? ` (past the ${figure(turns)} planned)` : ""}`;
  const space = `the ${figure(room)} tokens that the window leaves`;
  if (threshold === null) {
    return `The run cannot go on for ever: automatic compaction is off, so it outgrows ${space} ${at(overflowsAt!)}.`;
  }
  if (gap === undefined) {
    return `The run cannot go on for ever: it ${plan.thrashing ? "thrashes" : "would thrash"} ${
      at(firstCompaction!)
    }, as a compaction leaves ${figure(floor)} tokens and the threshold is ${figure(threshold)}.`;
  }
  if (plan.forever) {
    return `The run can go on for ever: it compacts ${gap === 1 ? "every turn" : `every ${amount(gap, "turn")}`} ` +
      `and stays below ${figure(bound!)} tokens.`;
  }
  return overflowsAt === undefined
    ? `The run is not sure to go on for ever: the threshold and one turn come to ` +
      `${figure(bound!)}, more than ${space}.`
    : `The run cannot go on for ever: it outgrows ${space} ${at(overflowsAt)}, before it is compacted.`;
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
  if (breakEvenTurns === null || extra === 0 && savedPerTurn <= 0) verdict = "never pays";
  else if (losesFromTurn !== undefined) verdict = `pays at first, and loses from later turn ${figure(losesFromTurn)}`;
  else if (extra < 0) verdict = "pays at once";
  else if (extra === 0) verdict = "pays from later turn 1";
  else if (extra === breakEvenTurns * savedPerTurn) verdict = `breaks even at later turn ${figure(breakEvenTurns)}`;
  else verdict = `pays from later turn ${figure(breakEvenTurns)}`;
  return `${verdict}: ${now}, and ${later}.`;
}

/** Whether delegating pays and from which turn, in one sentence. */
export function delegationAnswer(plan: Comparison): string {
  return `Delegating ${delegationVerdict(plan)}`;
}

/** How many agents can be alive, in one sentence. */
export function fanoutAnswer({ maxAgents }: FanoutPlan): string {
  const subagents = maxAgents === 1 ? "no subagent" : amount(maxAgents - 1, "subagent");
  return `At most ${amount(maxAgents, "agent")} can be alive at once: the main conversation and ${subagents}.`;
}

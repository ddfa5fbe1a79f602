// The cost models.
import {
  type CompactionOptions,
  type CompactionPlan,
  type Conversation,
  planCompaction as corePlanCompaction,
} from "../core/queries/plan/compaction.ts";
import {
  type DelegationOptions,
  type DelegationPlan,
  type Errand as DelegatedTask,
  planDelegation as corePlanDelegation,
} from "../core/queries/plan/delegation.ts";
import { type FanoutInputs, type FanoutPlan, planFanout as corePlanFanout } from "../core/queries/plan/fanout.ts";
import { asBoolean, isPlain, refuse, refuseSlips } from "./_arguments.ts";

export type { CompactionInputs } from "../core/queries/plan/compaction.ts";
export type { Comparison as DelegationCosts } from "../core/queries/plan/delegation.ts";
export type { CachePrices } from "../core/queries/plan/cache_prices.ts";
export type { CompactionOptions, CompactionPlan, Conversation } from "../core/queries/plan/compaction.ts";
export type { DelegationOptions, DelegationPlan } from "../core/queries/plan/delegation.ts";
export type { FanoutInputs, FanoutPlan } from "../core/queries/plan/fanout.ts";

export type { DelegatedTask };

/** @deprecated Use {@link DelegatedTask}. */
export type Errand = DelegatedTask;

/**
 * When and how often a conversation compacts, and what that costs. This is a model, not a measurement.
 *
 * @throws {UsageError} that names an input that is missing or out of range.
 */
export function planCompaction(inputs: Conversation & Partial<CompactionOptions>): CompactionPlan {
  const keys = [
    "fixed",
    "summary",
    "threshold",
    "perTurn",
    "turns",
    "pinned",
    "window",
    "outputReserve",
    "instruction",
  ];
  return corePlanCompaction(asInputs(inputs, [...keys, ...PRICES]));
}

/**
 * Whether handing a task to a subagent saves tokens, and from which turn. This is a model, not a measurement.
 *
 * @throws {UsageError} that names an input that is missing or out of range.
 */
export function planDelegation(inputs: DelegatedTask & Partial<DelegationOptions>): DelegationPlan {
  const given = asInputs(inputs, ["parent", "child", "task", "report", "reads", "calls", "fork", ...PRICES]);
  return corePlanDelegation({ ...given, fork: asBoolean(given.fork ?? false, "inputs.fork") });
}

/**
 * The most subagents that can run concurrently under these limits.
 *
 * @throws {UsageError} that names an input that is missing or out of range, or when nothing limits the number.
 */
export function planFanout(inputs: FanoutInputs): FanoutPlan {
  return corePlanFanout(asInputs(inputs, ["depth", "children", "concurrent"]));
}

const PRICES = ["cacheRead", "cacheWrite"];

/** The models check each value themselves. */
function asInputs<T>(inputs: T, keys: readonly string[]): T {
  if (!isPlain(inputs)) refuse("inputs", `an object with ${keys.join(", ")}`, inputs);
  refuseSlips(inputs, keys, "inputs");
  return inputs;
}

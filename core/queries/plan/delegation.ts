import { type CachePrices, PRICE_BOUNDS, priced, USUAL_PRICES } from "./cache_prices.ts";
import { checkInputs, TOKENS } from "./quantity.ts";

/** A piece of reading that could be handed to a subagent, in tokens. */
export interface Errand {
  /** The fixed context of the agent that delegates. */
  readonly parent: number;
  /** The fixed context of the subagent. */
  readonly child: number;
  /** The prompt that the subagent is given. */
  readonly task: number;
  /** The answer that the subagent returns. */
  readonly report: number;
  /** What has to be read to do the task. */
  readonly reads: number;
  /** The number of equal steps in which `reads` is read. */
  readonly calls: number;
}

/** The inputs that have a default. They change only `cached`. */
export interface DelegationOptions extends CachePrices {
  /** Whether the subagent is a fork, which starts on its parent's cache. Default: false. */
  readonly fork: boolean;
}

/** The two ways of doing an errand, side by side. */
export interface Comparison {
  /** The cost in tokens when the agent does the task itself. */
  readonly inline: number;
  /** The cost in tokens when a subagent does it. */
  readonly delegated: number;
  /** The later turns after which delegating has cost no more: 0 for immediately, `null` for never. */
  readonly breakEvenTurns: number | null;
  /** Negative when the task and the report are longer than what was read. */
  readonly savedPerTurn: number;
  /** The later turn that ends an early lead. Absent when there is no lead, or it lasts. */
  readonly losesFromTurn?: number;
}

/** What the model says of an errand, in tokens sent. */
export interface DelegationPlan extends Comparison {
  /** The same at the cache's prices, in tokens of plain input. The parent's cache is warm. */
  readonly cached: Comparison;
  /** The inputs, with the defaults filled in. */
  readonly inputs: Errand & DelegationOptions;
}

/** The values that each input may have. */
export const DELEGATION_BOUNDS = {
  parent: TOKENS,
  child: TOKENS,
  task: TOKENS,
  report: TOKENS,
  reads: TOKENS,
  calls: { min: 1, max: 1e6 },
  ...PRICE_BOUNDS,
} as const;

/**
 * Whether delegating pays, and from which turn. A model. Throws a `UsageError` that names a senseless input.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 *
 * const plan = planDelegation({ parent: 20_000, child: 6_000, task: 200, report: 500, reads: 60_000, calls: 5 });
 * deepStrictEqual([plan.inline, plan.delegated, plan.breakEvenTurns], [300_000, 257_900, 0]);
 * ```
 */
export function planDelegation(given: Errand & Partial<DelegationOptions>): DelegationPlan {
  const inputs = {
    ...given,
    cacheRead: given.cacheRead ?? USUAL_PRICES.cacheRead,
    cacheWrite: given.cacheWrite ?? USUAL_PRICES.cacheWrite,
    fork: given.fork ?? false,
  };
  checkInputs(inputs, DELEGATION_BOUNDS);
  const { parent, child, task, report, reads, calls, fork } = inputs;
  const inline = (calls + 1) * (parent + reads / 2);
  const delegated = (calls + 1) * (child + task + reads / 2) + 2 * parent + task + report;
  const saved = reads - task - report;
  // A token is written to the cache by the first request that carries it, and read by every later one.
  const written = child - (fork ? Math.min(parent, child) : 0) + task + reads + task + report;
  const cached = compare(
    priced(inline - reads, reads, inputs),
    priced(delegated - written, written, inputs),
    priced(saved, 0, inputs) + 0,
  );
  return { ...compare(inline, delegated, saved), cached, inputs };
}

function compare(inline: number, delegated: number, savedPerTurn: number): Comparison {
  const extra = delegated - inline;
  const breakEvenTurns = extra <= 0 ? 0 : savedPerTurn > 0 ? Math.ceil(extra / savedPerTurn) : null;
  const losesFromTurn = extra <= 0 && savedPerTurn < 0 ? Math.floor(extra / savedPerTurn) + 1 : undefined;
  return { inline, delegated, breakEvenTurns, savedPerTurn, losesFromTurn };
}

import { UsageError } from "../../base/errors.ts";
import { checkInputs, figure } from "./quantity.ts";

/** The limits on a tree of agents. */
export interface FanoutInputs {
  /** Layers of subagents below the main conversation. */
  readonly depth: number;
  /** The most subagents that one agent has; `null` for no limit. */
  readonly children: number | null;
  /** The most subagents that run concurrently; `null` for no limit. */
  readonly concurrent: number | null;
}

/** What the model says of a tree of agents. */
export interface FanoutPlan {
  /** The most that run concurrently, with the main conversation. */
  readonly maxAgents: number;
  /** `tree` when depth and children allow no more, so that raising `concurrent` changes nothing. */
  readonly limitedBy: "concurrent" | "tree";
  /** The limits that were given. */
  readonly inputs: FanoutInputs;
}

/** The values that each input may have. */
export const FANOUT_BOUNDS = {
  depth: { min: 0, max: 1e12 },
  children: { min: 0, max: 1e12 },
  concurrent: { min: 1, max: 1e12 },
} as const;

/**
 * How many agents can run concurrently. A model.
 * Throws a `UsageError` for a senseless input, or when the limits leave more agents than can be counted.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 *
 * strictEqual(planFanout({ depth: 3, children: 3, concurrent: 20 }).maxAgents, 21);
 * ```
 */
export function planFanout(inputs: FanoutInputs): FanoutPlan {
  const plan = tryPlanFanout(inputs);
  if (plan) return plan;
  throw new UsageError(
    inputs.children === null
      ? "nothing limits how many agents run concurrently; give --concurrent or --children"
      : `--depth ${figure(inputs.depth)} with --children ${figure(inputs.children)} allows more agents than can be ` +
        "counted; lower one, or give --concurrent",
  );
}

/** As `planFanout`, but `undefined` when the limits leave more agents than can be counted. */
export function tryPlanFanout(inputs: FanoutInputs): FanoutPlan | undefined {
  checkInputs(inputs, FANOUT_BOUNDS, ["children", "concurrent"]);
  const tree = treeSize(inputs.depth, inputs.children ?? Infinity);
  const concurrent = inputs.concurrent ?? Infinity;
  const maxAgents = 1 + Math.min(concurrent, tree);
  if (!Number.isSafeInteger(maxAgents)) return undefined;
  return { maxAgents, limitedBy: tree <= concurrent ? "tree" : "concurrent", inputs };
}

// With two children or more the sum passes the safe integers within 53 layers, which ends the loop.
function treeSize(depth: number, children: number): number {
  if (children <= 1) return children * depth;
  let size = 0;
  for (let layer = 0; layer < depth && size <= Number.MAX_SAFE_INTEGER; layer++) size = (size + 1) * children;
  return size;
}

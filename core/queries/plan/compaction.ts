import { UsageError } from "../../base/errors.ts";
import { type CachePrices, PRICE_BOUNDS, priced, USUAL_PRICES } from "./cache_prices.ts";
import { checkInputs, figure, SOME_TOKENS, TOKENS } from "./quantity.ts";

/** A conversation, in tokens. */
export interface Conversation {
  /** The context that every request carries. */
  readonly fixed: number;
  /** The size of the summary that a compaction leaves. */
  readonly summary: number;
  /** The size at which it is compacted; `null` when automatic compaction is off. */
  readonly threshold: number | null;
  /** What each turn adds to the context. */
  readonly perTurn: number;
  /** How many turns the conversation lasts. */
  readonly turns: number;
}

/** The inputs that have a default. */
export interface CompactionOptions extends CachePrices {
  /** What is put back after each compaction. Default: 0. */
  readonly pinned: number;
  /** Default: 200,000, or 1,000,000 when the threshold does not lie below that. */
  readonly window: number;
  /** The part of the window that is kept for the reply. Default: 20,000. */
  readonly outputReserve: number;
  /** The instruction that asks for a summary. Default: 1,000. */
  readonly instruction: number;
}

/** Every input of the compaction model. */
export type CompactionInputs = Conversation & CompactionOptions;

/** What the model says of a conversation. */
export interface CompactionPlan {
  /** The turn of each compaction, up to the first 10,000. */
  readonly compactions: readonly number[];
  /** How often the conversation is compacted in all. */
  readonly compactionCount: number;
  /** The largest size that the context reaches, in tokens. */
  readonly peak: number;
  /** Whether three compactions in one turn end the run within its turns. */
  readonly thrashing: boolean;
  /** Whether it neither thrashes nor outgrows the window, however many turns follow. */
  readonly forever: boolean;
  /** The size that a compaction leaves. */
  readonly floor: number;
  /** The window, less the output reserve. */
  readonly room: number;
  /** The turn that reaches the threshold, even if the run is shorter. Absent when compaction is off. */
  readonly firstCompaction?: number;
  /** The size stays below this. Absent, like `gap`, when compaction is off or frees no room. */
  readonly bound?: number;
  /** The fewest turns from one compaction to the next. */
  readonly gap?: number;
  /** The first turn that exceeds `room` when each turn adds all of `perTurn`, even if the run is shorter. */
  readonly overflowsAt?: number;
  /** The price of asking for the first summary, in tokens of plain input. Absent when compaction is off. */
  readonly summaryCost?: { readonly request: number; readonly warm: number; readonly cold: number };
  /** The inputs, with the defaults filled in. */
  readonly inputs: CompactionInputs;
}

/** The values that each input may have. */
export const COMPACTION_BOUNDS = {
  fixed: TOKENS,
  summary: TOKENS,
  threshold: SOME_TOKENS,
  perTurn: SOME_TOKENS,
  turns: { min: 1, max: 1e12 },
  pinned: TOKENS,
  window: SOME_TOKENS,
  outputReserve: TOKENS,
  instruction: TOKENS,
  ...PRICE_BOUNDS,
} as const;

/** The two sizes of context window that models have. */
export const WINDOWS = { standard: 200_000, extended: 1_000_000 } as const;

/** The inputs that hold when none is given. */
export const USUAL_COMPACTION = { pinned: 0, outputReserve: 20_000, instruction: 1_000, ...USUAL_PRICES } as const;

const MOST_LISTED = 10_000;
const THRASHING_ATTEMPTS = 3;

/** The smaller window, unless a threshold shows that the larger one is meant. */
export function windowFor(threshold: number | null | undefined): number {
  return (threshold ?? 0) < WINDOWS.standard ? WINDOWS.standard : WINDOWS.extended;
}

/**
 * When a conversation compacts, and whether it can continue indefinitely. An estimate, worked out in closed form.
 * Throws a `UsageError` that names a senseless input.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 *
 * const plan = planCompaction({ fixed: 20_000, summary: 5_000, threshold: 150_000, perTurn: 8_000, turns: 60 });
 * deepStrictEqual([plan.compactions, plan.peak, plan.forever], [[17, 33, 49], 156_000, true]);
 * ```
 */
export function planCompaction(given: Conversation & Partial<CompactionOptions>): CompactionPlan {
  const inputs: CompactionInputs = {
    ...given,
    pinned: given.pinned ?? USUAL_COMPACTION.pinned,
    window: given.window ?? windowFor(given.threshold),
    outputReserve: given.outputReserve ?? USUAL_COMPACTION.outputReserve,
    instruction: given.instruction ?? USUAL_COMPACTION.instruction,
    cacheRead: given.cacheRead ?? USUAL_PRICES.cacheRead,
    cacheWrite: given.cacheWrite ?? USUAL_PRICES.cacheWrite,
  };
  checkInputs(inputs, COMPACTION_BOUNDS, ["threshold"]);
  const { fixed, summary, pinned, threshold, perTurn, turns, window, outputReserve, instruction } = inputs;
  const room = window - outputReserve;
  if (room <= 0) {
    throw new UsageError(
      `--output-reserve (${figure(outputReserve)}) must be less than --window (${figure(window)}), or nothing fits`,
    );
  }
  const floor = fixed + summary + pinned;
  const turnsToReach = (size: number, from: number): number => Math.max(1, Math.ceil((size - from) / perTurn));
  const filled = turnsToReach(room + 1, fixed);
  if (threshold === null) {
    const peak = fixed + Math.min(turns, filled) * perTurn;
    const run = { compactions: [], compactionCount: 0, peak, thrashing: false };
    return { ...run, forever: false, floor, room, overflowsAt: filled, inputs };
  }

  const first = turnsToReach(threshold, fixed);
  const request = fixed + first * perTurn;
  const firstPeak = fixed + Math.min(turns, first) * perTurn;
  const shared = {
    floor,
    room,
    firstCompaction: first,
    overflowsAt: filled <= first ? filled : undefined,
    summaryCost: {
      request,
      warm: priced(request, instruction, inputs),
      cold: priced(0, request + instruction, inputs),
    },
    inputs,
  };
  if (floor >= threshold) {
    const thrashing = first <= turns;
    const compactions: number[] = thrashing ? Array(THRASHING_ATTEMPTS).fill(first) : [];
    const peak = Math.max(firstPeak, thrashing ? floor : 0);
    return { compactions, compactionCount: compactions.length, peak, thrashing, forever: false, ...shared };
  }

  const gap = turnsToReach(threshold, floor);
  const compactionCount = turns < first ? 0 : 1 + Math.floor((turns - first) / gap);
  const refilled = turnsToReach(room + 1, floor);
  return {
    compactions: Array.from({ length: Math.min(compactionCount, MOST_LISTED) }, (_, index) => first + index * gap),
    compactionCount,
    peak: Math.max(firstPeak, turns > first ? floor + Math.min(turns - first, gap) * perTurn : 0),
    thrashing: false,
    forever: threshold + perTurn <= room,
    bound: threshold + perTurn,
    gap,
    ...shared,
    overflowsAt: shared.overflowsAt ?? (refilled <= gap ? first + refilled : undefined),
  };
}

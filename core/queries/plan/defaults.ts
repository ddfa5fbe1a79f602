import { type Reasoned, variableIn } from "../../model/session/effective/context.ts";
import { effectiveConcurrency, effectiveDepth, effectiveSessionCap } from "../../model/session/effective/limits.ts";
import { CONCURRENCY_VARIABLE, DEPTH_VARIABLE, SESSION_CAP_VARIABLE } from "../../tables/gates/limits.ts";
import { USUAL_PRICES } from "./cache_prices.ts";
import { type CompactionInputs, USUAL_COMPACTION, windowFor, WINDOWS } from "./compaction.ts";
import { type CompactionSettings, compactionSettings } from "./compaction_settings.ts";
import type { DelegationOptions, Errand } from "./delegation.ts";
import type { FanoutInputs } from "./fanout.ts";
import { estimatedFixed, ownModel } from "./fixed.ts";
import { type PlanFolder, whereSet } from "./folder.ts";
import { figure } from "./quantity.ts";

/** The inputs of a model, with where each one that was not given came from. */
export interface Completed<I> {
  readonly inputs: I;
  readonly defaults: Readonly<Partial<Record<keyof I, string>>>;
}

/** Gives the folder. It is called only when an input that a folder decides is missing. */
export type FolderOpener = () => PlanFolder;

/** Options of the functions that complete inputs. */
export interface CompletionOptions {
  /** The subagent whose context counts. Default: the main conversation, or `general-purpose` as the child. */
  readonly agent?: string;
  /** Whether to take the window and the output reserve from the folder even when nothing else needs it. */
  readonly folderNamed?: boolean;
}

// With the assumed reserve this gives 967,000 of 1,000,000, where the documentation says that compaction starts.
const HEADROOM = 13_000;

const assumed = (value: number) => (): Reasoned<number> => ({ value, reason: "assumed" });

const PRICES = { cacheRead: assumed(USUAL_PRICES.cacheRead), cacheWrite: assumed(USUAL_PRICES.cacheWrite) };

/** Fills in what `planCompaction` needs, from the folder or by assumption. */
export function completeCompaction(
  given: Partial<CompactionInputs>,
  folder: FolderOpener,
  { agent, folderNamed }: CompletionOptions = {},
): Completed<CompactionInputs> {
  const settings: CompactionSettings = folderNamed || given.fixed === undefined || given.threshold === undefined
    ? compactionSettings(folder(), agent === undefined ? undefined : ownModel(folder(), agent))
    : {};
  const guess = windowFor(given.threshold ?? settings.autoCompactWindow?.value);
  const window = settings.window ??
    { value: guess, reason: guess === WINDOWS.standard ? "assumed" : "assumed, as the threshold needs the larger one" };
  const reserve = settings.outputReserve ?? assumed(USUAL_COMPACTION.outputReserve)();
  return complete<CompactionInputs>(given, {
    fixed: () => estimatedFixed(folder(), agent),
    summary: assumed(5_000),
    threshold: () => thresholdOf(settings, given.window ?? window.value, given.outputReserve ?? reserve.value),
    perTurn: assumed(8_000),
    turns: assumed(60),
    pinned: assumed(USUAL_COMPACTION.pinned),
    window: () => window,
    outputReserve: () => reserve,
    instruction: assumed(USUAL_COMPACTION.instruction),
    ...PRICES,
  });
}

/** Fills in what `planDelegation` needs, from the folder or by assumption. */
export function completeDelegation(
  given: Partial<Errand & DelegationOptions>,
  folder: FolderOpener,
  { agent = "general-purpose" }: CompletionOptions = {},
): Completed<Errand & DelegationOptions> {
  const parent = (): Reasoned<number> => estimatedFixed(folder());
  return complete<Errand & DelegationOptions>({ ...given, fork: given.fork ?? false }, {
    parent,
    child: () =>
      given.fork
        ? { value: given.parent ?? parent().value, reason: "a fork starts with its parent's context" }
        : estimatedFixed(folder(), agent),
    task: assumed(200),
    report: assumed(500),
    reads: assumed(60_000),
    calls: assumed(5),
    ...PRICES,
    fork: () => ({ value: false, reason: "assumed" }),
  });
}

/** Fills in what `planFanout` needs, from the folder's limits. */
export function completeFanout(given: Partial<FanoutInputs>, folder: FolderOpener): Completed<FanoutInputs> {
  function placed<T>(variable: string, { value, reason }: Reasoned<T>): Reasoned<T> {
    if (variableIn(folder().session, variable) === undefined) return { value, reason };
    return { value, reason: `${reason} (${whereSet(folder(), "env", variable)})` };
  }
  return complete<FanoutInputs>(given, {
    depth: () => placed(DEPTH_VARIABLE, effectiveDepth(folder().session, folder().release)),
    children: () => ({ value: null, reason: "no setting limits the children of one agent" }),
    concurrent() {
      const { session, release } = folder();
      const atOnce = placed(CONCURRENCY_VARIABLE, effectiveConcurrency(session, release));
      const cap = placed(SESSION_CAP_VARIABLE, effectiveSessionCap(session, release));
      return (cap.value ?? Infinity) < (atOnce.value ?? Infinity)
        ? { value: cap.value, reason: `the cap on a whole session: ${cap.reason}` }
        : atOnce;
    },
  });
}

function complete<I>(given: Partial<I>, fallbacks: { [K in keyof I]: () => Reasoned<I[K]> }): Completed<I> {
  const inputs = {} as I;
  const defaults: Partial<Record<keyof I, string>> = {};
  for (const key of Object.keys(fallbacks) as (keyof I)[]) {
    if (given[key] !== undefined) inputs[key] = given[key];
    else ({ value: inputs[key], reason: defaults[key] } = fallbacks[key]());
  }
  return { inputs, defaults };
}

function thresholdOf(settings: CompactionSettings, window: number, reserve: number): Reasoned<number | null> {
  const { off, autoCompactWindow: set, percentage } = settings;
  if (off) return { value: null, reason: off };
  const latest = {
    value: Math.max(1, window - reserve - HEADROOM),
    reason: `assumed: the window, less the output reserve and ${figure(HEADROOM)}`,
  };
  const whole = set && set.value < window ? set : { value: window, reason: "the window" };
  const asked = percentage
    ? {
      value: Math.max(1, Math.floor(whole.value * percentage.value / 100)),
      reason: `${percentage.value}% (${percentage.reason}) of ${whole.reason}`,
    }
    : set;
  if (!asked) return latest;
  return asked.value <= latest.value ? asked : { ...latest, reason: `${latest.reason}; higher is ${asked.reason}` };
}

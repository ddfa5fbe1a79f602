import type { GuardRule } from "./log.ts";

/** Why a call does not go ahead. */
export interface Objection {
  /** The hook's `permissionDecision`. */
  readonly answer: "deny" | "ask";
  /** Which of the guard's checks objects. */
  readonly check: GuardRule;
  /** The model reads this, so it says how to go on. */
  readonly reason: string;
  /** Set in log mode, where a relay is noted and goes ahead all the same. */
  readonly logOnly?: true;
}

import type { Entry } from "../../source/entry.ts";
import type { BehaviourName } from "../../tables/call_behaviours.ts";
import { isHeadless, perRelease, type Release } from "../../tables/releases/release.ts";
import type { SettingsLayer } from "../settings/settings.ts";
import type { CallFolders } from "./call.ts";
import { type Policy, policyOf } from "./policy.ts";
import { ruleFlaw } from "./rule_flaws.ts";
import type { SessionRule } from "./session_rules.ts";
import type { WrittenRule } from "./written_rules.ts";

/** `ask` is a prompt for a person. `unknown` is for what files cannot decide, or Muster has not observed. */
export type Decision = "allow" | "ask" | "deny" | "unknown";

/** A decision on a call, or on a part of one. */
export interface Verdict {
  readonly decision: Decision;
  /** A clause. */
  readonly reason: string;
  readonly rule?: SessionRule;
  /**
   * What an `ask` holds against: allow rules with a pattern, also those for the whole tool, or also bypassPermissions
   * mode. One that has a rule holds `always`, unless this says otherwise.
   */
  readonly holds?: "against patterns" | "against rules" | "always";
  /** A file that the command names needs approval, whatever else does. */
  readonly isAboutFile?: boolean;
}

/** What a decision depends on, besides the call. */
export interface Circumstances extends CallFolders {
  /** Any entry of the source, for following links. */
  readonly root: Entry;
  /** The working directory and the added ones. */
  readonly folders: readonly string[];
  /** Those whose rules count, strongest first. */
  readonly settings: readonly SettingsLayer[];
  readonly mode: string;
  readonly release: Release;
  /** Whether the release behaves in a certain way. Ask only when the call makes it matter. */
  has(behaviour: BehaviourName): boolean;
}

const isRead = perRelease((rule: WrittenRule, release) => !ruleFlaw(rule, release));

/** The first rule of a list, among those that `find` picks from each settings file, that the release reads. */
export function firstRule(
  { settings, release }: Circumstances,
  list: WrittenRule["list"],
  find: (policy: Policy, from: SettingsLayer) => readonly WrittenRule[],
): SessionRule | undefined {
  for (const from of settings) {
    const rule = find(policyOf(from.json), from).find((rule) => rule.list === list && isRead(rule, release));
    if (rule) return { ...rule, from };
  }
}

/** The verdict of a rule that matches something. */
export function ruled(rule: SessionRule | undefined, what: string): Verdict | undefined {
  const article = rule?.list === "deny" ? "a" : "an";
  return rule && { decision: rule.list, reason: `${article} ${rule.list} rule matches ${what}`, rule };
}

/** An `ask` that no rule is behind. */
export function asks(reason: string, holds?: Verdict["holds"]): Verdict {
  return { decision: "ask", reason, holds };
}

/** The verdict on something that files cannot decide, or that Muster has not observed. */
export function unknown(reason: string): Verdict {
  return { decision: "unknown", reason };
}

/** An `unknown` that may hide a denial, so that neither a mode nor a rule for the whole tool settles it. */
export function undecided(reason: string): Verdict {
  return { decision: "unknown", reason, holds: "always" };
}

/** An `allow` that no rule is behind. */
export function allows(reason: string): Verdict {
  return { decision: "allow", reason };
}

/** Whether an `ask` stands in bypassPermissions mode, and against a rule that allows the whole tool. */
export function alwaysHolds({ decision, rule, holds = rule && "always" }: Verdict): boolean {
  return decision === "ask" && holds === "always";
}

/** The verdict that decides a call of several parts: the strictest, and among equals the first with a rule. */
export function strictest(verdicts: readonly Verdict[]): Verdict {
  const rank = ({ decision, rule, holds }: Verdict): number => {
    if (decision === "deny") return 7;
    if (decision === "ask") return rule ? 6 : holds === "always" ? 5 : holds === "against rules" ? 4 : 3;
    return decision === "unknown" ? 2 : rule ? 1 : 0;
  };
  return verdicts.reduce((worst, verdict) => rank(verdict) > rank(worst) ? verdict : worst);
}

/** What becomes of a prompt where nobody can answer it, as a sentence if that applies. */
export function headlessNotes({ decision }: Pick<Verdict, "decision">, release: Release): string[] {
  return decision === "ask" && isHeadless(release)
    ? ["In headless mode (`claude -p`) nobody can answer a prompt, so a call that is asked about is refused."]
    : [];
}

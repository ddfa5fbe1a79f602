import { code } from "../../base/text.ts";
import { askRefusesHeadless } from "../../tables/gates/guard.ts";
import { hookAllowObeysRules, hookAskObeysDeny } from "../../tables/gates/hooks_and_rules.ts";
import { hookAskPrompts } from "../../tables/gates/prompts.ts";
import { isHeadless, type Release } from "../../tables/releases/release.ts";
import type { HookAnswer } from "../hooks/answer.ts";
import type { Session } from "../session/session.ts";
import { argumentKey, type ToolCall } from "./call.ts";
import { unavailability } from "./caller.ts";
import { type CallDecision, type Caller, decideCall } from "./decide.ts";
import { isForWholeTool } from "./policy.ts";

/** What a PreToolUse hook answered, with a name for the hook. */
export type NamedAnswer = HookAnswer & { readonly hook: string };

/** A decision on a call. `by` is the answer that made it, when the permission system did not. */
export type HookedDecision<A> = CallDecision & { readonly by?: A };

/** Whether a call gets as far as the hooks. One of a tool that the caller lacks does not. */
export function reachesHooks(
  call: ToolCall,
  { rule }: CallDecision,
  session: Session,
  caller: Caller,
  release: Release,
): boolean {
  if (rule?.list === "deny" && isForWholeTool(rule)) return false;
  return unavailability(call, session, caller.agent, release)?.decision !== "deny";
}

/** Decides a call, given the answers of the PreToolUse hooks that saw it. The strictest answer counts. */
export function decideWithHooks<A extends NamedAnswer>(
  call: ToolCall,
  answers: readonly A[],
  session: Session,
  caller: Caller,
  release: Release,
): HookedDecision<A> {
  const answer = ["deny", "defer", "ask", "allow"].flatMap((word) =>
    answers.filter(({ decision }) => decision === word)
  )
    .at(0);
  const decide = (call: ToolCall): HookedDecision<A> =>
    combined(call, decideCall(call, session, caller, release), answer, release);
  const decided = decide(call);
  for (const rewriter of answers) {
    const argument = rewriter.updatedInput?.[argumentKey(call.tool) ?? ""];
    if (typeof argument !== "string" || (call.tool === "WebFetch" && !URL.canParse(argument))) continue;
    const other = decide({ ...call, argument }).decision;
    if (other === decided.decision) continue;
    const reason = `the hook ${code(rewriter.hook)} rewrites the call to ${
      code(argument)
    }, which alone would be ${other}`;
    return { decision: "unknown", reason, mode: decided.mode, by: rewriter };
  }
  return decided;
}

function combined<A extends NamedAnswer>(
  { tool }: ToolCall,
  ruled: CallDecision,
  by: A | undefined,
  release: Release,
): HookedDecision<A> {
  if (!by) return ruled;
  const { mode, rule } = ruled;
  const hooked = (decision: CallDecision["decision"], more = ""): HookedDecision<A> => ({
    decision,
    reason: `the hook ${code(by.hook)} answers ${by.decision}${more}`,
    mode,
    by,
  });
  if (by.decision === "deny") return hooked("deny", by.reason ? `, saying ${code(by.reason)}` : "");
  if (by.decision === "defer") return hooked("unknown", ", which leaves the call to the program that runs Claude Code");
  if (ruled.decision === "unknown" || ruled.decision === by.decision) return ruled;
  const overriding = rule && `, which on these releases overrides the ${rule.list} rule ${code(rule.text)}`;
  // Only Bash was observed. Other tools may check their deny rules before any hook runs.
  const overrides = (decision: "allow" | "ask"): HookedDecision<A> =>
    hooked(tool === "Bash" ? decision : "unknown", overriding);
  if (by.decision === "allow") {
    if (!rule) return hooked("allow");
    return release.read(hookAllowObeysRules) ? ruled : overrides("allow");
  }
  if (rule?.list === "deny") return release.read(hookAskObeysDeny) ? ruled : overrides("ask");
  if (!["default", "acceptEdits", "plan"].includes(mode)) {
    return hooked("unknown", `, which was not observed in ${mode} mode`);
  }
  const asks = release.read(isHeadless(release) ? askRefusesHeadless : hookAskPrompts);
  return asks ? hooked("ask") : hooked("unknown", ", but in headless mode the call runs");
}

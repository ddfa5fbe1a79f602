import { isRecord } from "../../../base/values.ts";
import { type Discarded, hookAnswer } from "../../../model/hooks/answer.ts";
import type { PrintedObject } from "../../../syntax/hook_script.ts";
import { COMPUTED } from "../../../syntax/object_literal.ts";
import { hookEvents } from "../../../tables/gates/hook_events.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Rule } from "../../rule.ts";
import { withScript } from "./_hooks.ts";
import { eventsOf, type HookProgram, programsOf } from "./_scripts.ts";

const printing = (answer: object): Record<string, string> =>
  withScript("if grep -q deploy; then", `  echo '${JSON.stringify(answer)}'`, "fi");

export const hookAnswerDiscarded: Rule<HookSite> = {
  id: "hook-answer-discarded",
  title: "Hook prints JSON that Claude Code discards",
  severity: "warning",
  summary: "A hook that prints a decision or context in a form that has no effect.",
  why: "A decision counts only under the key, and with the value, that its event reads. One wrong value makes Claude " +
    "Code reject the whole answer, and on older releases that also cancels exit code 2. Muster reads the objects " +
    "that an inline command or a shell, Python or JavaScript script prints as they are written.",
  bad: printing({ permissionDecision: "deny" }),
  good: printing({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny" } }),
  subjects: hookSites,
  *check(site, release) {
    for (const program of programsOf(site, release)) {
      // A subagent's `Stop` hook runs as `SubagentStop`.
      const events = eventsOf(program).flatMap((event) =>
        site.kind === "agent" && event === "Stop" ? [event, "SubagentStop"] : event
      );
      for (const printed of program.printed) {
        // A script that serves several events prints each answer for one of them.
        const losses = events.map((event) => lossOf(printed, event, program, release));
        if (losses.includes(undefined) || isForAnotherCaller(printed, program, release)) continue;
        const { kind, reason, help } = losses[0]!;
        const effect = kind === "invalid"
          ? "Claude Code rejects this hook's answer"
          : "This hook's answer has no effect";
        yield { file: program.file, extent: program.place(printed), message: `${effect}: ${reason}`, help };
      }
    }
  },
};

function lossOf(printed: PrintedObject, event: string, program: HookProgram, release: Release): Discarded | undefined {
  const { value, toStderr, exitCode } = printed;
  const mayExitTwo = exitCode === 2 || (exitCode === undefined && program.exits.some(({ code }) => code === 2));
  if (!hookEvents.has(event) || (toStderr && mayExitTwo)) return undefined;
  if (value.decision === COMPUTED || value.hookSpecificOutput === COMPUTED) return undefined;
  const stdout = JSON.stringify(withExamples(value, event));
  const { decision, discarded } = hookAnswer(event, exitCode ?? 0, stdout, release);
  if (toStderr) {
    const reason = "it is printed to standard error, and only standard output is read as JSON";
    return decision === "deny" ? { kind: "ignored", reason, help: "print it to standard output" } : undefined;
  }
  if (!discarded || (mayExitTwo && hookAnswer(event, 2, stdout, release).decision === "deny")) return undefined;
  return discarded;
}

/** The object with a valid example in place of each value that the script computes. */
function withExamples(object: Readonly<Record<string, unknown>>, event: string): Record<string, unknown> {
  const examples: Record<string, string> = { hookEventName: event, permissionDecision: "deny", additionalContext: "…" };
  return Object.fromEntries(
    Object.entries(object).map(([key, value]) => [
      key,
      value === COMPUTED ? examples[key] : isRecord(value) ? withExamples(value, event) : value,
    ]),
  );
}

/** Whether the script picks its answer by event or by the tool that runs it, and this one may be for another. */
function isForAnotherCaller({ value }: PrintedObject, { code }: HookProgram, release: Release): boolean {
  if (/cursor|copilot|codex|gemini/i.test(code) && code.includes("hookSpecificOutput") && !value.hookSpecificOutput) {
    return true;
  }
  return code.includes("hook_event_name") &&
    [...hookEvents.keys()].filter((event) => new RegExp(`\\b${event}\\b`).test(code))
      .some((event) => !hookAnswer(event, 0, JSON.stringify(withExamples(value, event)), release).discarded);
}

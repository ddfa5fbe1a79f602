import { code } from "../../base/text.ts";
import { textAt } from "../../base/values.ts";
import { masked } from "../../model/credentials.ts";
import { actionOf } from "../../model/hooks/action.ts";
import { type HookAnswer, hookAnswer } from "../../model/hooks/answer.ts";
import { type HookInvocation, invocationOf, preToolHandlers } from "../../model/hooks/invocation.ts";
import { handlersForCall, type MatchingHandler } from "../../model/hooks/matching.ts";
import { fateOnWindows, losesExitCode } from "../../model/hooks/shell.ts";
import { decideCall } from "../../model/permissions/decide.ts";
import { callOnMachine, inPowerShell } from "../../model/permissions/shell_in_use.ts";
import { type Decision, headlessNotes } from "../../model/permissions/verdict.ts";
import {
  decideWithHooks,
  type HookedDecision,
  type NamedAnswer,
  reachesHooks,
} from "../../model/permissions/with_hooks.ts";
import { lazySession, type Session } from "../../model/session/session.ts";
import type { Entry } from "../../source/entry.ts";
import { readableCommand } from "../../syntax/dual_command.ts";
import { onFailureHonoured } from "../../tables/gates/hook_files.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Suite } from "./suite.ts";

/** How a hook ended. */
export interface HookExit {
  /** Its exit code. */
  readonly code: number;
  /** Its standard output. */
  readonly stdout: string;
  /** Its standard error. */
  readonly stderr: string;
  /** Set when it had to be stopped: a clause that says why, such as `it ran for over 10 seconds`. */
  readonly stopped?: string;
}

/** Runs a hook as a release would start it. */
export type HookRunner = (invocation: HookInvocation) => HookExit;

/** What a release does with a tested call. */
export interface CallOutcome {
  readonly decision: Decision;
  readonly reason: string;
  readonly rule?: string;
  /** The one with the rule or the hook that decides. */
  readonly file?: Entry;
  /** What else the hooks did, as sentences. */
  readonly notes: readonly string[];
  /** Set where the call's tool is missing: the other shell runs its command, or nothing stands for it. */
  readonly withoutTool?: "other shell" | "no call";
}

/** `mayFail`: the hook ran here, which does not show that it runs on the machine that is tested for. */
type Answer = NamedAnswer & Pick<CallOutcome, "file"> & { readonly mayFail: boolean };

/** Decides one call of a suite. Without `runHook`, the permission system decides alone. */
export function outcomeOf(
  expectation: Suite["expectations"][number],
  suite: Suite,
  runHook: HookRunner | undefined,
  release: Release,
): CallOutcome {
  const session = lazySession(suite.root, suite.session, release);
  const made = callOnMachine(expectation.call, session, release);
  if (!made.call) return { ...made, notes: [], withoutTool: "no call" };
  const decided = decidedWithHooks({ ...expectation, call: made.call }, session, suite, runHook, release);
  const outcome = { ...decided, notes: [...decided.notes, ...headlessNotes(decided, release)] };
  return made.isCarried ? { ...outcome, reason: inPowerShell(outcome.reason), withoutTool: "other shell" } : outcome;
}

function decidedWithHooks(
  { call, mode, agent }: Suite["expectations"][number],
  session: Session,
  suite: Suite,
  runHook: HookRunner | undefined,
  release: Release,
): CallOutcome {
  const caller = { mode, agent };
  const ruled = decideCall(call, session, caller, release);
  const seen = runHook && reachesHooks(call, ruled, session, caller, release);
  const answers: Answer[] = [];
  const notes: string[] = [];
  for (const matching of seen ? preToolHandlers(call, session, caller, release) : []) {
    const [hook, { file }] = [nameOf(matching), matching.hook];
    // It might well run here, and its refusal would then pass for one on that machine.
    const fate = fateOnWindows(matching.handler, matching.hook.plugin !== undefined, release);
    if (fate === "fails") {
      notes.push(`The hook ${code(hook)} cannot start on Windows without Git Bash, so it decides nothing there.`);
      continue;
    }
    const invocation = !matching.uncertain &&
      invocationOf(matching, call, session, { agent, mode: ruled.mode }, suite.scratch, release);
    if (!invocation) {
      notes.push(`The hook ${code(hook)} may also see the call, and Muster cannot run it.`);
      continue;
    }
    const exit = runHook!(invocation);
    if (exit.stopped) {
      return { decision: "unknown", reason: `the hook ${code(hook)} was stopped: ${exit.stopped}`, file, notes };
    }
    const complaint = exit.code === 0 ? undefined : exit.stderr.trim().split("\n").at(-1) || undefined;
    if (exit.code === 2 && losesExitCode(matching.handler, release)) {
      const { decision } = answerOf(matching, { ...exit, code: 1 }, release);
      if (decision !== "deny") {
        notes.push(
          `PowerShell turns exit code 2 of the hook ${code(hook)} into 1, which blocks nothing. ` +
            "To fix that, end its command with `; exit $LASTEXITCODE`.",
        );
        continue;
      }
    }
    const answer = answerOf(matching, exit, release);
    answers.push({ ...answer, reason: answer.reason ?? complaint, hook, file, mayFail: fate === "may fail" });
    if (!answer.discarded) continue;
    const { reason, help } = answer.discarded;
    const said = complaint ? ` It printed ${code(complaint)}.` : "";
    notes.push(`The answer of the hook ${code(hook)} has no effect: ${reason}.${said} To fix that, ${help}.`);
  }
  const decidedBy = (some: readonly Answer[]): HookedDecision<Answer> =>
    some.length > 0 ? decideWithHooks(call, some, session, caller, release) : ruled;
  const { decision, reason, rule, by } = decidedBy(answers);
  if (by?.mayFail && decidedBy(answers.filter(({ mayFail }) => !mayFail)).decision !== decision) {
    const doubt = `${reason}, but it may not work on Windows, and \`muster check\` says why`;
    return { decision: "unknown", reason: doubt, file: by.file, notes };
  }
  const answering = runHook && decision === "ask"
    ? handlersForCall(session.hooks().loaded, "PermissionRequest", call.tool, release)
    : [];
  notes.push(
    ...answering.map((hook) =>
      `The PermissionRequest hook ${code(nameOf(hook))} may answer a prompt in place of a person.`
    ),
  );
  if (rule?.from.layer === "local") {
    notes.push("A rule in .claude/settings.local.json decides a call, and teammates may not have that file.");
  }
  return { decision, reason, rule: rule?.text, file: by?.file ?? rule?.from.file, notes };
}

function answerOf({ handler }: MatchingHandler, { code, stdout }: HookExit, release: Release): HookAnswer {
  const failed = code !== 0 && code !== 2;
  if (failed && textAt(handler, "onFailure") === "block" && release.read(onFailureHonoured)) {
    return { decision: "deny" };
  }
  return hookAnswer("PreToolUse", code, stdout, release);
}

function nameOf({ handler, hook: { file } }: MatchingHandler): string {
  const action = readableCommand(actionOf(handler));
  return file ? masked(action, file) : action;
}

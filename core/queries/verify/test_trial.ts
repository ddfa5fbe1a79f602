import { clip } from "../../base/text.ts";
import { groupBy } from "../../base/values.ts";
import { pathOfCall, type ToolCall } from "../../model/permissions/call.ts";
import { decideCall } from "../../model/permissions/decide.ts";
import { callOnMachine } from "../../model/permissions/shell_in_use.ts";
import type { Session } from "../../model/session/session.ts";
import { isOnWindows, type Release } from "../../tables/releases/release.ts";
import { IN_OTHER_SHELL } from "../test/test.ts";
import { callBatches, type CallOutcome, callOutcomes, callSession, SANDBOX_FOLDERS } from "./call_probe.ts";
import { predictSession, sessionOf, type Subject } from "./subject.ts";
import { type Trial, type Verdict, verdict } from "./trial.ts";

/** Each turn sends the whole conversation again, so more calls than this are made in one. */
const MOST_TURNS = 100;

/** `isCarried`: the call was written for Bash, and is made in PowerShell. */
type Expectation = Subject["expectations"][number] & { readonly isCarried?: true };

const DONE = { allow: "ran it", ask: "asked about it", deny: "denied it" } as const;

/** Replays `muster.test.yaml`: a session for each caller and mode, in which stand-ins take the place of what a call runs. */
export function testTrials(subject: Subject, release: Release): Trial[] {
  const session = predictSession(subject, subject.policy, release);
  const own = subject.expectations.flatMap((one): Expectation[] => {
    if (one.call.tool === "PowerShell" && !isOnWindows(release)) return [];
    const made = callOnMachine(one.call, session, release);
    return made.call ? [{ ...one, ...made }] : [];
  });
  const elsewhere = own.filter(({ call }) => namesAnotherDisk(call, release));
  const expectations = own.filter((one) => !elsewhere.includes(one));
  return [
    ...elsewhere.length > 0 ? [untriedTrial(elsewhere, "the sandbox on Windows does not have that path")] : [],
    ...replays(subject, expectations, session, release),
  ];
}

/** On Windows, only a path in the project or under `~` has a place in the sandbox. */
function namesAnotherDisk(call: ToolCall, release: Release): boolean {
  const isPath = pathOfCall(call, SANDBOX_FOLDERS) !== undefined;
  return isPath && /^(?:[a-z]:|[\\/])/i.test(call.argument ?? "") && isOnWindows(release);
}

function untriedTrial(group: readonly Expectation[], untried: string, predicted?: unknown): Trial {
  return { predicted, sessions: [], evaluate: () => group.map((one) => verdict("tests", promiseOf(one), { untried })) };
}

function replays(subject: Subject, expectations: readonly Expectation[], session: Session, release: Release): Trial[] {
  const { policy } = subject;
  return [...groupBy(expectations, ({ mode, agent }) => `${mode} ${agent}`).values()].flatMap((group): Trial[] => {
    const [{ mode, agent }] = group;
    const predicted = group.map(({ call }) => decideCall(call, session, { mode, agent }, release).decision);
    if (mode === "auto") {
      return [untriedTrial(group, "a scripted model cannot stand in for auto mode's classifier", predicted)];
    }
    const base = sessionOf(subject, policy, [], { args: ["--strict-mcp-config"] });
    const platform = isOnWindows(release) ? "windows" : undefined;
    // A subagent may have too few turns for one call in each.
    const probing = { agent, withPrompts: true, oneByOne: agent === undefined && group.length <= MOST_TURNS };
    const batches = callBatches(group.map(({ call }) => call));
    return [{
      predicted,
      sessions: batches.map((calls) =>
        callSession(calls, { ...base, mode, platform, timeoutSec: base.timeoutSec! + calls.length }, probing)
      ),
      evaluate(records) {
        const outcomes = new Map(
          batches.flatMap((calls, index) =>
            callOutcomes(calls, records[index], probing).map((outcome, at) => [calls[at], outcome] as const)
          ),
        );
        return group.map((one) => verdictOn(one, outcomes.get(one.call)!));
      },
    }];
  });
}

function promiseOf({ call, agent, mode, expected, line, isCarried }: Expectation): string {
  const circumstances = `${agent ? ` by ${agent}` : ""}${mode === "default" ? "" : ` in ${mode} mode`}`;
  return `${call.text}${isCarried ? " in PowerShell" : ""}${circumstances} gets ${expected} (muster.test.yaml:${line})`;
}

function verdictOn(expectation: Expectation, { decision, text }: CallOutcome): Verdict {
  const { expected, isCarried } = expectation;
  const isMet = isCarried ? IN_OTHER_SHELL[expected].includes(decision) : decision === expected;
  return verdict(
    "tests",
    promiseOf(expectation),
    decision === "untried" ? { untried: clip(text, 200) } : { broken: !isMet && `the release ${DONE[decision]}` },
  );
}

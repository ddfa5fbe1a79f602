import { checkServerCall } from "./calls.ts";
import { readServerCall, type ServerCall } from "../../core/guard/servers.ts";
import { writeFileSync } from "node:fs";
import { delegationRules } from "../../core/guard/delegation.ts";
import { type Call, type GuardEvent, readEvent, readSession } from "../../core/guard/event.ts";
import { recordOf } from "../../core/guard/history.ts";
import { type Environment, guardOptions } from "../../core/guard/options.ts";
import { stateFolder } from "../../core/guard/state_folder.ts";
import { checkCall } from "./calls.ts";
import { readConfig, readDelegation, readText } from "./files.ts";
import { checkWritable, sessionFolder, startTask, sweep, writeRecord } from "./state.ts";

// Importing node:process would open the standard streams, which costs more than all the rest.
declare const process: { env: Record<string, string | undefined> };

const environment: Environment = (name) => process.env[name];

/** Sweeps the state folder. Gives a warning for the person when the relay checks cannot work. */
function prepareState(needed: boolean): string | undefined {
  try {
    const state = stateFolder(environment);
    if (!state) throw new Error("no variable names a folder for them");
    sweep(state, Date.now());
    if (needed) checkWritable(state);
  } catch (error) {
    if (!needed) return undefined;
    return `The delegation guard cannot keep its records, so it does not stop pasted reports: ${
      (error as Error).message
    }. ` +
      `Make that folder writable, or name another in AGENT_RELAY_GUARD_STATE_DIR.`;
  }
}

function answerSessionStart(): string {
  try {
    const { roles, relay } = guardOptions(readConfig(), environment);
    const rules = delegationRules(readDelegation(), roles);
    const systemMessage = prepareState(relay !== "off");
    if (!systemMessage) return rules;
    return JSON.stringify({
      systemMessage,
      hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: rules },
    });
  } catch (error) {
    return JSON.stringify({
      systemMessage: `The delegation guard cannot read its files, so it may allow every call: ` +
        `${(error as Error).message}. Reinstall the plugin, or run "muster sync" in its folder.`,
    });
  }
}

function answerCall(call: Call, session: string | undefined): string {
  const objection = checkCall(call, guardOptions(readConfig(), environment), stateFolder(environment), session);
  // Silence, not "allow", which would skip Claude Code's own checks.
  return objection ? decision(objection.answer, objection.reason) : "";
}

function answerServerCall(call: ServerCall): string {
  const reason = checkServerCall(call, readConfig(), stateFolder(environment));
  return reason ? decision("deny", reason) : "";
}

function decision(permissionDecision: "deny" | "ask", permissionDecisionReason: string): string {
  return JSON.stringify({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
  });
}

function remember(event: GuardEvent, session: string | undefined): void {
  const state = stateFolder(environment);
  if (!state || !session || guardOptions(readConfig(), environment).relay === "off") return;
  const record = recordOf(event, Date.now());
  const store = event.kind === "user-prompt" ? startTask : writeRecord;
  if (record) store(sessionFolder(state, session), record);
}

function answer(event: GuardEvent, session: string | undefined): string {
  switch (event.kind) {
    case "session-start":
      return answerSessionStart();
    case "spawn":
    case "message":
      return answerCall(event, session);
    case "agent":
    case "user-prompt":
      remember(event, session);
      return "";
  }
}

try {
  const input: unknown = JSON.parse(readText(0));
  const event = readEvent(input);
  const serverCall = readServerCall(input);
  const output = serverCall ? answerServerCall(serverCall) : event && answer(event, readSession(input));
  if (output) writeFileSync(1, `${output}\n`);
} catch {
  // The guard is a cost control, not a security boundary: when it fails, the call passes.
}

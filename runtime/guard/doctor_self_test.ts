import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { clip } from "../../core/base/text.ts";
import { textAt } from "../../core/base/values.ts";
import type { GuardConfig } from "../../core/guard/config.ts";
import { delegationRules } from "../../core/guard/delegation.ts";
import { type DoctorLine, RESTORE } from "../../core/guard/doctor_line.ts";
import { DEPTH_VARIABLE, GUARD_VARIABLES, guardOptions } from "../../core/guard/options.ts";
import { guardHandler, readHookFile, runHandler } from "./doctor_hooks.ts";
import { readText } from "./files.ts";
import type { Variables } from "./hook_shell.ts";

const check = "self-test";
const TYPE = "doctor-self-test";
const REPORT = Array.from({ length: 20 }, (_, n) => `Finding ${n + 1}: src/part${n}.ts leaves its file handle open.`);
const TASK = { subagent_type: TYPE, prompt: "Find the files that leak a handle." };
const RELAY = ["Fix these:", ...REPORT].join("\n");
const SUMMARY = ["Close the handles under src/. The two worst:", ...REPORT.slice(0, 2)].join("\n");

/** Feeds the plugin's own script a relay and a digest, in a state folder that is thrown away. */
export function selfTest(root: string, config: GuardConfig, variables: Variables): DoctorLine {
  let data: string;
  try {
    data = mkdtempSync(join(tmpdir(), "guard-doctor-"));
  } catch (error) {
    const message = `It has no folder to run in: ${(error as Error).message}.`;
    return { check, status: "fail", message, help: "Set TMPDIR to a folder that you can write to." };
  }
  try {
    return exercise(root, data, config, variables);
  } catch (error) {
    return { check, status: "fail", message: `${(error as Error).message}.`, help: RESTORE };
  } finally {
    rmSync(data, { recursive: true, force: true });
  }
}

function exercise(root: string, data: string, config: GuardConfig, variables: Variables): DoctorLine {
  const hooks = readHookFile(root, "hooks.json");
  // The script is on trial here, not its tuning, which has a line of its own.
  // Variables are emptied, not left out: Deno would hand the child its own.
  const untuned = GUARD_VARIABLES.filter((name) => name.startsWith("AGENT_RELAY_GUARD_")).map((name) => [name, ""]);
  const env = {
    ...variables,
    ...Object.fromEntries(untuned),
    AGENT_RELAY_GUARD_MODE: "enforce",
    NO_COLOR: "1",
    [DEPTH_VARIABLE]: "",
  };

  function send(event: string, fields: Record<string, unknown>): string {
    const handler = guardHandler(hooks, event, textAt(fields, "tool_name"));
    if (!handler) throw new Error(`hooks/hooks.json does not start the guard at ${event}`);
    const input = { hook_event_name: event, session_id: TYPE, ...fields };
    const { status, stdout, stderr, error } = runHandler(handler, input, { root, data, env });
    // The launcher hides a crash behind exit 0, but a mere warning from the runtime is no failure.
    if (status === 0 && !/^\s*(?:\w*Error|error): /m.test(stderr)) return stdout;
    const cause = /^.*error.*$/im.exec(stderr ?? "")?.[0] ?? (stderr?.trim() || error?.message || `exit ${status}`);
    throw new Error(`The guard fails at ${event}, so calls run unchecked: ${clip(cause.trim(), 200)}`);
  }
  const call = (id: string, prompt: string) => ({
    tool_name: "Agent",
    tool_use_id: id,
    tool_input: { ...TASK, prompt },
  });
  const decision = (id: string, prompt: string) => decisionIn(send("PreToolUse", call(id, prompt)));

  if (config.relay === "off" || config.deniedAgents.includes("*")) {
    const [denied] = config.deniedAgents;
    if (denied === undefined && config.depth > 1) {
      const file = pathToFileURL(join(root, "delegation.md"));
      const rules = existsSync(file) ? delegationRules(readText(file), config.roles) : "";
      if (!send("SessionStart", { source: "startup" }).includes(rules)) {
        throw new Error("The guard did not print delegation.md");
      }
      return { check, status: "note", message: "This plugin's guard refuses nothing, so there is no refusal to test." };
    }
    const what = denied === undefined ? "a nested subagent" : "a denied agent";
    const tool_input = { ...TASK, subagent_type: denied ?? TYPE };
    const output = send("PreToolUse", { tool_name: "Agent", tool_input, agent_id: denied ? undefined : "first" });
    if (decisionIn(output) !== "deny") throw new Error(`The guard let ${what} start`);
    return {
      check,
      status: "ok",
      message: `The guard refused ${what}. This plugin does not check for pasted reports.`,
    };
  }
  send("PreToolUse", call("task", TASK.prompt));
  send("PostToolUse", { ...call("task", TASK.prompt), tool_response: { status: "async_launched", agentId: "first" } });
  send("SubagentStop", { agent_id: "first", agent_type: TYPE, last_assistant_message: REPORT.join("\n") });
  if (decision("relay", RELAY) !== "deny") throw new Error("The guard let a pasted report through");
  if (decision("summary", SUMMARY) !== undefined) throw new Error("The guard refused a summary that quotes two lines");
  const asItRuns = guardOptions(config, (name) => variables[name]).relay === "enforce";
  const subject = asItRuns ? "The guard" : "When set to enforce, the guard";
  return { check, status: "ok", message: `${subject} refused a pasted report and allowed a short summary.` };
}

function decisionIn(output: string): string | undefined {
  try {
    return textAt(JSON.parse(output), "hookSpecificOutput", "permissionDecision");
  } catch {
    return undefined;
  }
}

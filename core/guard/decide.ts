import type { GuardConfig } from "./config.ts";
import type { Call, GuardEvent, Spawn } from "./event.ts";
import { foldAgentType } from "./fold.ts";
import { completedAgents, type History } from "./history.ts";
import type { LogEntry } from "./log.ts";
import type { Objection } from "./objection.ts";
import { DEPTH_VARIABLE, type GuardOptions } from "./options.ts";
import { pastedReport, repeatedPrompt } from "./relay.ts";
import type { ServerCall } from "./servers.ts";

/** Longer names are cut in the log, whose size is bounded. */
const LONGEST_LOGGED_NAME = 120;

/**
 * The guard's first objection to an event, or `undefined` when it may go ahead. `now` is in milliseconds since 1970.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 * import { guardOptions, readEvent, recordOf } from "../../mod.ts";
 *
 * const report = Array.from({ length: 12 }, (_, n) => `src/part${n}.ts never clears its cache.`).join("\n");
 * const stop = readEvent({ hook_event_name: "SubagentStop", agent_id: "a1", last_assistant_message: report });
 * const history = [recordOf(stop, 0)!];
 *
 * const config = { name: "kit", deniedAgents: [], roles: [], depth: 1, relay: "enforce" } as const;
 * const options = { ...guardOptions(config), now: 60_000 };
 * const call = (prompt: string) =>
 *   readEvent({ hook_event_name: "PreToolUse", tool_name: "Agent", tool_input: { prompt } });
 *
 * strictEqual(decide(call(`Fix this:\n${report}`), history, options)?.check, "pasted-report");
 * strictEqual(decide(call("Clear the caches in src/part*.ts on write."), history, options), undefined);
 * ```
 */
export function decide(
  event: GuardEvent | undefined,
  history: History,
  options: GuardOptions & { readonly now: number },
): Objection | undefined {
  if (event?.kind !== "spawn" && event?.kind !== "message") return undefined;
  const limit = event.kind === "spawn" ? deniedAgent(event, options) ?? nestedSpawn(event, options) : undefined;
  if (limit || event.caller !== undefined || options.relay === "off") return limit;
  const agents = completedAgents(history, options.now - options.ttlSeconds * 1000);
  const relay = pastedReport(event, agents, options) ??
    repeatedPrompt(event, calledType(event, history), agents, options);
  return relay && options.relay === "log" ? { ...relay, logOnly: true } : relay;
}

/** What the log keeps of a call and the decision on it. */
export function logEntryOf(call: Call, history: History, objection: Objection | undefined, time: number): LogEntry {
  return {
    time,
    tool: call.tool,
    type: (calledType(call, history) ?? "").slice(0, LONGEST_LOGGED_NAME),
    caller: (call.caller ?? "main").slice(0, LONGEST_LOGGED_NAME),
    size: call.prompt.length,
    decision: !objection || objection.logOnly ? "pass" : objection.answer,
    rule: objection?.check,
    would: objection?.logOnly && objection.answer,
  };
}

/** What the log keeps of a refused call to an MCP server. */
export function serverLogEntry({ tool, caller = "main" }: ServerCall, time: number): LogEntry {
  const [name, by] = [tool, caller].map((text) => text.slice(0, LONGEST_LOGGED_NAME));
  return { time, tool: name, type: "", caller: by, size: 0, decision: "deny", rule: "restricted-server" };
}

function calledType(call: Call, history: History): string | undefined {
  return call.kind === "spawn" ? call.type : history.find(({ agent, type }) => agent === call.to && type)?.type;
}

function deniedAgent({ type, caller }: Spawn, config: GuardConfig): Objection | undefined {
  const denied = deniedAs(type, config);
  if (denied === undefined) return undefined;
  const mayDelegate = denied !== "*" && config.roles.length > 0 && caller === undefined;
  const others = mayDelegate ? `, or use one of: ${config.roles.map(({ id }) => id).join(", ")}` : "";
  return {
    answer: "deny",
    check: "denied-agent",
    reason: `The ${config.name} plugin denies ${denied === "*" ? "every subagent" : `the agent ${denied}`}. ` +
      `Do the work yourself${others}. ` +
      `The user can allow it under "deny" in the plugin's muster.yaml.`,
  };
}

/** The entry of the deny list that a type would reach. As in lookup, an exact id wins over a folded one. */
function deniedAs(type: string, { deniedAgents, roles }: GuardConfig): string | undefined {
  if (deniedAgents.includes("*")) return "*";
  if (deniedAgents.includes(type)) return type;
  if (roles.some(({ id }) => id === type)) return undefined;
  const folded = foldAgentType(type);
  return deniedAgents.find((id) => foldAgentType(id) === folded);
}

function nestedSpawn({ caller }: Spawn, { name, depth }: GuardConfig): Objection | undefined {
  // Hook input does not say how deep a caller is, so a higher limit is left to Claude Code.
  if (caller === undefined || depth > 1) return undefined;
  return {
    answer: "deny",
    check: "depth",
    reason: `The ${name} plugin does not let a subagent start another. Do the work yourself; ` +
      `if it is beyond your role, stop and report what you found and what is left. ` +
      `The user can allow it by raising limits.depth in the plugin's muster.yaml, or by setting ${DEPTH_VARIABLE}=2.`,
  };
}

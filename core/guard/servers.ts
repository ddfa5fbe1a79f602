import { matchesStars } from "../base/stars.ts";
import { textAt } from "../base/values.ts";

/** An MCP server of the plugin that only some agents may call. */
export interface RestrictedServer {
  /** Claude Code's name for it: `plugin:PLUGIN:SERVER`. */
  readonly id: string;
  /** What the name of each of its tools starts with. */
  readonly toolPrefix: string;
  /** Agents' ids, in which `*` is any text. `main` is the main conversation. */
  readonly agents: readonly string[];
}

/** The word for the main conversation among a server's `agents`. */
export const MAIN_CONVERSATION = "main";

/** The built-in tool that reads from a server which its input names. */
export const RESOURCE_TOOL = "ReadMcpResourceTool";

/** A call that is about to reach an MCP server. */
export interface ServerCall {
  readonly tool: string;
  /** The server that the input of {@link RESOURCE_TOOL} names. */
  readonly server?: string;
  /** The id of the running subagent that makes the call. The main conversation has none. */
  readonly caller?: string;
  /** The caller's agent, which a main conversation has only when it runs as one. */
  readonly type?: string;
}

/** Reads a hook's parsed input. Gives `undefined` for anything but a call to an MCP server. */
export function readServerCall(input: unknown): ServerCall | undefined {
  const tool = textAt(input, "tool_name") ?? "";
  const isResource = tool === RESOURCE_TOOL;
  if (textAt(input, "hook_event_name") !== "PreToolUse" || !(isResource || tool.startsWith("mcp__"))) return undefined;
  return {
    tool,
    server: isResource ? textAt(input, "tool_input", "server") : undefined,
    caller: textAt(input, "agent_id") || undefined,
    type: textAt(input, "agent_type") || undefined,
  };
}

/** What the model is told when a call is refused, or `undefined` when it may go ahead. */
export function serverRefusal(
  { tool, server, caller, type }: ServerCall,
  plugin: string,
  servers: readonly RestrictedServer[],
): string | undefined {
  const called = servers.find(({ id, toolPrefix }) => id === server || tool.startsWith(toolPrefix));
  if (!called) return undefined;
  const mayCall = (pattern: string): boolean =>
    pattern === MAIN_CONVERSATION ? caller === undefined : type !== undefined && matchesStars(pattern, type);
  if (called.agents.some(mayCall)) return undefined;
  const names = called.agents.map((id) => id === MAIN_CONVERSATION ? "the main conversation" : id);
  const who = names.length > 0 ? `only ${names.join(", ")}` : "nobody";
  const next = caller === undefined && names.length > 0
    ? "Delegate this step to such an agent."
    : "Go on without it, and say in your report what is missing.";
  return `The ${plugin} plugin lets ${who} use the MCP server ${called.id}. ${next} ` +
    `The user can change that under the server's "agents" in the plugin's muster.yaml.`;
}

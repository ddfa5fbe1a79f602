import { isRecord, valueAt } from "../base/values.ts";

/** What the calls that the guard checks have in common. */
export interface CallFields {
  /** The tool's name. */
  readonly tool: string;
  /** The text that the agent would receive. */
  readonly prompt: string;
  /** The id of the subagent that makes the call. The main conversation has none. */
  readonly caller?: string;
}

/** A call that is about to start a subagent. */
export interface Spawn extends CallFields {
  /** Marks a call of the Agent tool. */
  readonly kind: "spawn";
  /** The agent type as the model wrote it. */
  readonly type: string;
}

/** A message that is about to go to an agent. */
export interface Message extends CallFields {
  /** Marks a message to a running agent. */
  readonly kind: "message";
  /** The recipient, as the model named it. */
  readonly to: string;
}

/** Something that the guard can refuse. */
export type Call = Spawn | Message;

/** News of an agent. Any part can come first, come twice or never come. */
export interface AgentNews {
  /** Marks an event about a subagent, which the guard only records. */
  readonly kind: "agent";
  /** The id that Claude Code gave the running subagent. */
  readonly agent: string;
  /** The subagent's type, when the event states it. */
  readonly type?: string;
  /** What it was started with. */
  readonly prompt?: string;
  /** What it was sent later. */
  readonly message?: string;
  /** Present, though perhaps empty, when the agent has completed. */
  readonly report?: string;
}

/** A hook's input, reduced to what the guard acts on. */
export type GuardEvent = Call | AgentNews | { readonly kind: "session-start" } | { readonly kind: "user-prompt" };

const DEFAULT_TYPE = "general-purpose";

/** Claude Code submits these prompts itself, when an agent reports. */
const AGENT_PROMPT = /^\s*<(?:task-notification|agent-message)\b/;

/** Reads a hook's parsed input. Gives `undefined` for anything that is not the guard's business. */
export function readEvent(input: unknown): GuardEvent | undefined {
  switch (textAt(input, "hook_event_name")) {
    case "SessionStart":
      return { kind: "session-start" };
    case "UserPromptSubmit":
      return AGENT_PROMPT.test(textAt(input, "prompt") ?? "") ? undefined : { kind: "user-prompt" };
    case "PreToolUse":
      // The main conversation can wake on a hand-back before any later hook has run.
      if (textAt(input, "tool_name") !== "SubagentHandback") return readCall(input);
      return readReport(input, textAt(input, "tool_input", "message"));
    case "PostToolUse":
      return readResult(input);
    case "SubagentStop":
      return readReport(input, textAt(input, "last_assistant_message"));
  }
}

/** The id of the session that a hook's input belongs to. */
export function readSession(input: unknown): string | undefined {
  return textAt(input, "session_id");
}

function readCall(input: unknown): Call | undefined {
  const fields = valueAt(input, "tool_input");
  if (!isRecord(fields)) return undefined;
  const tool = textAt(input, "tool_name");
  // Not agent_type: a main conversation started with --agent has that too.
  const caller = textAt(input, "agent_id");
  if (tool === "Agent" || tool === "Task") {
    const type = textAt(fields, "subagent_type") ?? DEFAULT_TYPE;
    return { kind: "spawn", tool, caller, type, prompt: textAt(fields, "prompt") ?? "" };
  }
  if (tool === "SendMessage") {
    return { kind: "message", tool, caller, to: textAt(fields, "to") ?? "", prompt: textAt(fields, "message") ?? "" };
  }
}

function readReport(input: unknown, report = ""): AgentNews | undefined {
  const agent = textAt(input, "agent_id");
  return agent ? { kind: "agent", agent, type: textAt(input, "agent_type"), report } : undefined;
}

/** Prompts are taken from results, so that a refused or failed call leaves nothing. */
function readResult(input: unknown): AgentNews | undefined {
  const call = readCall(input);
  const response = valueAt(input, "tool_response");
  if (!call || valueAt(response, "success") === false) return undefined;
  if (call.kind === "message") return { kind: "agent", agent: call.to, message: call.prompt };
  const agent = textAt(response, "agentId") ?? textAt(input, "tool_use_id");
  if (!agent) return undefined;
  const launch: AgentNews = { kind: "agent", agent, type: call.type, prompt: call.prompt };
  const status = textAt(response, "status");
  if (status === "async_launched") return launch;
  if (status !== "completed") return undefined;
  const content = valueAt(response, "content");
  const blocks = Array.isArray(content) ? content : [];
  return { ...launch, report: blocks.map((block) => textAt(block, "text") ?? "").join("\n") };
}

function textAt(input: unknown, ...path: string[]): string | undefined {
  const value = valueAt(input, ...path);
  return typeof value === "string" && value !== "" ? value : undefined;
}

import { isRecord, valueAt } from "../values.ts";

/** A call that is about to start a subagent. */
export interface Spawn {
  readonly kind: "spawn";
  /** The agent type as the model wrote it. */
  readonly type: string;
  /** The id of the subagent that makes the call. The main conversation has none. */
  readonly caller?: string;
}

/** A hook's input, reduced to what the guard acts on. */
export type GuardEvent = Spawn | { readonly kind: "session-start" };

const DEFAULT_TYPE = "general-purpose";

/** Reads a hook's parsed input. Gives `undefined` for anything that is not the guard's business. */
export function readEvent(input: unknown): GuardEvent | undefined {
  const event = textAt(input, "hook_event_name");
  if (event === "SessionStart") return { kind: "session-start" };
  const tool = textAt(input, "tool_name");
  if (event === "PreToolUse" && (tool === "Agent" || tool === "Task") && isRecord(valueAt(input, "tool_input"))) {
    return {
      kind: "spawn",
      type: textAt(input, "tool_input", "subagent_type") ?? DEFAULT_TYPE,
      // Not agent_type: a main conversation started with --agent has that too.
      caller: textAt(input, "agent_id"),
    };
  }
}

function textAt(input: unknown, ...path: string[]): string | undefined {
  const value = valueAt(input, ...path);
  return typeof value === "string" && value !== "" ? value : undefined;
}

import { isRecord } from "../base/values.ts";

/** The rows of the decision table that can stop a call. */
export type GuardRule = "denied-agent" | "depth" | "pasted-report" | "repeated-prompt";

/** One call in the guard's log. It holds none of the prompt's text. */
export interface LogEntry {
  /** Milliseconds since 1970. */
  readonly time: number;
  /** `Agent`, `Task`, `SendMessage`, or a refused tool of an MCP server. */
  readonly tool: string;
  /** The agent type that was called. Empty for a message to an agent that the guard does not know. */
  readonly type: string;
  /** `main`, or the id of the subagent that made the call. */
  readonly caller: string;
  /** The prompt's length in characters. */
  readonly size: number;
  readonly decision: "pass" | "deny" | "ask";
  /** The rule that objected, also in log mode. */
  readonly rule?: GuardRule | "restricted-server";
  /** In log mode, what enforcing would have answered. `decision` is then `pass`. */
  readonly would?: "deny" | "ask";
}

const LOG_FORMAT = 1;

/** An entry as it is appended. The line break comes first, so that a line cut short does not spoil the next. */
export function formatLogEntry(entry: LogEntry): string {
  return `\n${JSON.stringify({ format: LOG_FORMAT, ...entry })}`;
}

/** The entries of a log, without lines that are damaged or of another format. */
export function parseLog(text: string): LogEntry[] {
  return text.split("\n").flatMap((line) => {
    try {
      const { format, ...entry } = JSON.parse(line);
      return format === LOG_FORMAT && isLogEntry(entry) ? [entry] : [];
    } catch {
      return [];
    }
  });
}

function isLogEntry(value: unknown): value is LogEntry {
  if (!isRecord(value)) return false;
  const { time, tool, type, caller, size, decision } = value;
  return typeof time === "number" && typeof size === "number" &&
    [tool, type, caller].every((field) => typeof field === "string") &&
    (decision === "pass" || decision === "deny" || decision === "ask");
}

import { isRecord } from "../base/values.ts";
import type { GuardEvent } from "./event.ts";
import { lineHashes, type LinePrint, linePrints } from "./fingerprint.ts";

/** Raised when the shape of a record or the way of hashing changes. Records of another format are passed over. */
const RECORD_FORMAT = 1;

/** What the guard keeps of one event: hashes, never text. One without an `agent` marks the user's next prompt. */
export interface HistoryRecord {
  /** The version of this shape. The guard skips records of another version. */
  readonly format: number;
  /** Milliseconds since 1970. */
  readonly time: number;
  /** The id that Claude Code gave the running subagent. */
  readonly agent?: string;
  /** The subagent's type. */
  readonly type?: string;
  /** A hash of each line of the prompt that started it. */
  readonly prompt?: readonly number[];
  /** A hash of each line of a message that it was sent later. */
  readonly message?: readonly number[];
  /** Hashes of the lines of its final report. */
  readonly report?: readonly LinePrint[];
}

/** One session's records, oldest first. */
export type History = readonly HistoryRecord[];

/** An agent that has completed in the current task, joined from its records. */
export interface CompletedAgent {
  readonly id: string;
  type?: string;
  /** The lines of its prompt, if it was started in this task. */
  prompt?: readonly number[];
  /** Every line that it was given. */
  readonly given: Set<number>;
  /** Each stands for itself, so that a later or lesser one hides nothing. */
  readonly reports: (readonly LinePrint[])[];
}

/** What to add to the history for an event, if anything. `time` is in milliseconds since 1970. */
export function recordOf(event: GuardEvent | undefined, time: number): HistoryRecord | undefined {
  if (event?.kind === "user-prompt") return { format: RECORD_FORMAT, time };
  if (event?.kind !== "agent") return undefined;
  const { agent, type, prompt, message, report } = event;
  return {
    format: RECORD_FORMAT,
    time,
    agent,
    type,
    prompt: prompt === undefined ? undefined : lineHashes(prompt),
    message: message === undefined ? undefined : lineHashes(message),
    report: report === undefined ? undefined : linePrints(report),
  };
}

/** Whether parsed JSON is a record of this format. */
export function isHistoryRecord(value: unknown): value is HistoryRecord {
  if (!isRecord(value)) return false;
  const { format, time, agent = "", type = "", prompt = [], message = [], report = [] } = value;
  return format === RECORD_FORMAT && typeof time === "number" && typeof agent === "string" &&
    typeof type === "string" && isNumbers(prompt) && isNumbers(message) &&
    Array.isArray(report) && report.every((line) => isNumbers(line) && line.length > 2);
}

/** The agents that have completed since the user's last prompt and after `since`, in the order of completion. */
export function completedAgents(history: History, since: number): CompletedAgent[] {
  const taskStart = history.findLastIndex(({ agent }) => agent === undefined);
  const known = new Map<string, CompletedAgent>();
  const completed = new Set<CompletedAgent>();
  history.forEach(({ agent: id, time, type, prompt, message, report }, index) => {
    if (id === undefined) return;
    const agent: CompletedAgent = known.get(id) ?? { id, given: new Set(), reports: [] };
    known.set(id, agent);
    agent.type ??= type;
    // An agent can outlive the task that started it, and still echo what it was given then.
    for (const line of prompt ?? message ?? []) agent.given.add(line);
    if (index < taskStart) return;
    agent.prompt ??= prompt;
    if (!report || time <= since) return;
    agent.reports.push(report);
    completed.delete(agent);
    completed.add(agent);
  });
  return [...completed];
}

/** The records that still matter once the user has spoken again: those of agents that are still running. */
export function carriedOver(history: History): HistoryRecord[] {
  const done = new Set(history.filter(({ report }) => report).map(({ agent }) => agent));
  return history.filter(({ agent }) => agent !== undefined && !done.has(agent));
}

function isNumbers(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((item) => typeof item === "number");
}

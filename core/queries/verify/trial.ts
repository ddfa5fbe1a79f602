import type { ModelRequest, RunRecord, Setup, ToolReply } from "./run.ts";

/** What a promise is about. `session` is that the release starts and ends at all. */
export type Topic =
  | "session"
  | "ids"
  | "tools"
  | "model"
  | "skills"
  | "mcp"
  | "hooks"
  | "styles"
  | "deny"
  | "tests"
  | "depth"
  | "guard";

/**
 * `held`: as promised and predicted. `broken`: not what the spec or an agent's file promises. `mispredicted`: no promise
 * is broken, but Muster's tables said otherwise. `waived`: the release cannot do it, as Muster says. `untried`: no call
 * could show it.
 */
export type Status = "held" | "broken" | "mispredicted" | "waived" | "untried";

/** One promise on one release. */
export interface Verdict {
  readonly topic: Topic;
  /** A clause, such as `kit:scout has only Read`. */
  readonly promise: string;
  readonly status: Status;
  /** What happened instead, or why it was not tried. Absent when it held. */
  readonly observed?: string;
}

/** Sessions to run on a release, and how to read their records. */
export interface Trial {
  /** What the tables predict, as JSON. Releases on which it is equal need only one run. */
  readonly predicted: unknown;
  readonly sessions: readonly Setup[];
  evaluate(records: readonly RunRecord[]): Verdict[];
}

/** The part of a trial that is about one component, and that can share its session with others. */
export interface Checks extends Pick<Trial, "predicted">, Pick<Setup, "files"> {
  readonly settings?: Readonly<Record<string, unknown>>;
  readonly calls?: readonly ToolReply[];
  evaluate(record: RunRecord): Verdict[];
}

/** The prompt of every session, by which the script knows the main conversation. */
export const MAIN = "@muster-main;";

/** The call that starts an agent. The script knows that agent by `mark`. */
export function spawn(id: string, mark: string, text = "Answer in one word."): ToolReply {
  return { tool: "Agent", input: { subagent_type: id, description: "verify", prompt: `${mark} ${text}` } };
}

/** The last request of the conversation with this mark, if it ran. Side requests, as for a title, have no tools. */
export function requestOf({ requests }: RunRecord, mark: string): ModelRequest | undefined {
  const own = requests.filter(({ rule }) => rule === mark);
  return own.findLast(({ tools }) => tools.length > 0) ?? own.at(-1);
}

/** A verdict that holds unless there is something to say against it. */
export function verdict(topic: Topic, promise: string, faults: Partial<Record<Status, string | false>> = {}): Verdict {
  const [status, observed] = Object.entries(faults).find(([, text]) => text) ?? [];
  return observed ? { topic, promise, status: status as Status, observed } : { topic, promise, status: "held" };
}

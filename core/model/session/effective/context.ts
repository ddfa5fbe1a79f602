import { scalarText } from "../../../base/values.ts";
import type { Agent } from "../../agents/agent.ts";
import { variable } from "../../settings/settings.ts";
import type { SessionOptions } from "../options.ts";
import type { Session } from "../session.ts";

/** The ways in which an agent can run. */
export const RUN_MODES = ["foreground", "background", "main"] as const;

/** As a subagent that the main conversation waits for, as one that it does not, or as the main agent. */
export type RunMode = typeof RUN_MODES[number];

/** What surrounds an agent: a resolved session, with the shell's variables if they are known. */
export type Surroundings =
  & Pick<Session, "agents" | "plugins" | "settings" | "main">
  & Partial<Pick<Session, "outputStyles">>
  & Pick<SessionOptions, "env">;

/** A session that has these settings and nothing else. */
export function sessionWith(settings: Surroundings["settings"]): Surroundings {
  return { agents: [], plugins: [], settings };
}

/** The agent that runs the main conversation, unless that has the default prompt. */
export function mainAgentOf({ agents, main }: Surroundings): Agent | undefined {
  return agents.find(({ id }) => id === main?.id);
}

/** A value, and a clause that says why it is so. */
export interface Reasoned<T> {
  /** The answer. */
  readonly value: T;
  /** Why, as a clause for people to read. */
  readonly reason: string;
}

/** A variable from settings or the shell. An empty one counts as unset. */
export function variableIn({ settings, env }: Surroundings, name: string): string | undefined {
  return variable(settings, { env }, name)?.trim() || undefined;
}

/** Whether a switch among the variables is on. */
export function switchedOn(session: Surroundings, name: string): boolean {
  return /^(1|true|yes|on)$/i.test(variableIn(session, name) ?? "");
}

/** A field that holds one value, as text. */
export function fieldText({ fields }: Agent, key: string): string | undefined {
  return scalarText(fields.get(key))?.trim() || undefined;
}

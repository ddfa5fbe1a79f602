import type { GuardConfig } from "./config.ts";
import { STATE_VARIABLES } from "./state_folder.ts";

/** Claude Code's own limit on nesting. */
export const DEPTH_VARIABLE = "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH";

/** Every variable that the guard reads. Deno is allowed these and no others. */
export const GUARD_VARIABLES = [
  DEPTH_VARIABLE,
  "AGENT_RELAY_GUARD_DISABLE",
  "AGENT_RELAY_GUARD_MODE",
  "AGENT_RELAY_GUARD_TTL_SEC",
  "AGENT_RELAY_GUARD_ECHO_RATIO",
  "AGENT_RELAY_GUARD_ECHO_MIN_LINES",
  "AGENT_RELAY_GUARD_SIMILARITY",
  "AGENT_RELAY_GUARD_MIN_LINES",
  ...STATE_VARIABLES,
] as const;

/** Looks up one of the guard's variables. */
export type Environment = (name: typeof GUARD_VARIABLES[number]) => string | undefined;

/** A plugin's config with the thresholds of the relay checks. */
export interface GuardOptions extends GuardConfig {
  /** How long a completed agent is compared with. */
  readonly ttlSeconds: number;
  /** The share of a report's lines, and their least number, that make a paste. */
  readonly echoRatio: number;
  /** The fewest lines of a report that count as a paste. */
  readonly echoMinLines: number;
  /** The Jaccard index over which two prompts are the same, and the least number of lines in each. */
  readonly similarity: number;
  /** The fewest lines that two prompts must each have to be compared. */
  readonly minLines: number;
}

/** The options that a config and a session's variables give. A value that makes no sense means the default. */
export function guardOptions(config: GuardConfig, environment: Environment = () => undefined): GuardOptions {
  const number = (name: Parameters<Environment>[0], fallback: number, makesSense: (value: number) => boolean) => {
    const value = Number(environment(name));
    return value > 0 && makesSense(value) ? value : fallback;
  };
  const isShare = (value: number) => value <= 1;
  return {
    ...config,
    depth: Math.max(config.depth, number(DEPTH_VARIABLE, config.depth, Number.isInteger)),
    relay: relayMode(config, environment),
    ttlSeconds: number("AGENT_RELAY_GUARD_TTL_SEC", 1800, Number.isFinite),
    echoRatio: number("AGENT_RELAY_GUARD_ECHO_RATIO", 0.5, isShare),
    echoMinLines: number("AGENT_RELAY_GUARD_ECHO_MIN_LINES", 10, Number.isInteger),
    similarity: number("AGENT_RELAY_GUARD_SIMILARITY", 0.7, isShare),
    minLines: number("AGENT_RELAY_GUARD_MIN_LINES", 3, Number.isInteger),
  };
}

function relayMode({ relay }: GuardConfig, environment: Environment): GuardConfig["relay"] {
  // A plugin built with "off" has no hooks that collect reports, so no variable can switch it on.
  if (relay === "off" || environment("AGENT_RELAY_GUARD_DISABLE")?.trim() === "1") return "off";
  const mode = environment("AGENT_RELAY_GUARD_MODE")?.trim().toLowerCase();
  return mode === "enforce" || mode === "log" || mode === "off" ? mode : relay;
}

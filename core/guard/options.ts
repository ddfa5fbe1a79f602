import type { GuardConfig } from "./config.ts";

/** Claude Code's own limit on nesting. */
export const DEPTH_VARIABLE = "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH";

/** Every variable that the guard reads. Deno is allowed these and no others. */
export const GUARD_VARIABLES = [DEPTH_VARIABLE] as const;

/** Looks up one of the guard's variables. */
export type Environment = (name: typeof GUARD_VARIABLES[number]) => string | undefined;

/** The config as this session's variables leave it. A value that makes no sense changes nothing. */
export function withEnvironment(config: GuardConfig, environment: Environment): GuardConfig {
  const depth = Number(environment(DEPTH_VARIABLE));
  return Number.isInteger(depth) && depth > config.depth ? { ...config, depth } : config;
}

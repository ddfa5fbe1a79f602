import type { Entry } from "../source/entry.ts";
import type { SessionOptions } from "./session/options.ts";

/**
 * A project's `.claude/` or the user's `~/.claude`, with `agents/`, `skills/`, `settings.json` and the rest. In the
 * `managed` scope, the folder with `managed-settings.json`, whose agents and skills lie in a `.claude/` of its own.
 */
export interface ConfigFolder {
  readonly scope: "project" | "user" | "managed";
  readonly folder: Entry;
  /** The project that holds it, in the `project` scope. */
  readonly project?: Entry;
}

/** The folder of the user's own files in a session, if it has one: `CLAUDE_CONFIG_DIR`, else `~/.claude`. */
export function userFolder(cwd: Entry, { home, env }: SessionOptions): Entry | undefined {
  if (env?.CLAUDE_CONFIG_DIR) return cwd.at(env.CLAUDE_CONFIG_DIR);
  return home === undefined ? undefined : cwd.at(home).at(".claude");
}

/** The user's `.claude.json`. It lies inside `CLAUDE_CONFIG_DIR`, but beside `~/.claude`. */
export function userStateFile(cwd: Entry, options: SessionOptions): Entry | undefined {
  const folder = userFolder(cwd, options);
  return (options.env?.CLAUDE_CONFIG_DIR ? folder : folder?.parent)?.at(".claude.json");
}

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

/** The user's `~/.claude` in a session, if it has one. */
export function userFolder(cwd: Entry, { home }: SessionOptions): Entry | undefined {
  return home === undefined ? undefined : cwd.at(home).at(".claude");
}

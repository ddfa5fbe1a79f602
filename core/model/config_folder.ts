import type { Entry } from "../source/entry.ts";
import type { SessionOptions } from "./session/options.ts";

/** A folder laid out as `.claude/` is, with `agents/`, `skills/`, `settings.json` and the rest. */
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

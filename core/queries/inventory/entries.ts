import type { SettingsScope } from "../../model/settings/files.ts";
import type { Scope } from "../../model/scope.ts";
import type { ListedAgent } from "../agents.ts";

/** What every entry of an inventory has. */
export interface InventoryEntry {
  /** The name that Claude Code gives it. */
  readonly id: string;
  /** Where it is defined. */
  readonly scope: Scope | SettingsScope;
  /** Relative to the working directory when inside it, else absolute. `null` when no file defines it. */
  readonly file: string | null;
}

/** A skill or a command. Its `id` is what follows the `/`, and its name in the session's start-up event. */
export interface ListedSkill extends InventoryEntry {
  /** What the `/` menu shows, which a `name` field can change. */
  readonly displayName: string;
  /** A `SKILL.md`, or a file of commands/. */
  readonly kind: "skill" | "command";
  /** Whether the session lists it among its slash commands. */
  readonly invocable: boolean;
  /** Whether Claude is told of it at start-up, and may invoke it. */
  readonly modelInvocable: boolean;
}

/** One hook handler. Its `id` is `EVENT` or `EVENT:MATCHER`, which several handlers can share. */
export interface ListedHook extends InventoryEntry {
  /** Such as `PreToolUse`. */
  readonly event: string;
  /** `null` when it has none. */
  readonly matcher: string | null;
  /** Such as `command` or `prompt`. */
  readonly type: string;
  /** Its command, prompt or MCP tool, or the host that an `http` hook calls. */
  readonly runs: string;
}

/** An MCP server. Its address, arguments and variables are left out, since they can contain a secret. */
export interface ListedMcpServer extends InventoryEntry {
  /** Its transport, such as `stdio` or `http`. */
  readonly type: string;
  /** Whether a terminal session asks before it starts this project server. `claude -p` does not ask. */
  readonly needsApproval: boolean;
}

/** A language server. */
export interface ListedLspServer extends InventoryEntry {
  /** The file extensions that it handles. */
  readonly extensions: readonly string[];
}

/** A file, or a part of one, that the session does not get. */
export interface SkippedFile {
  /** Relative to the working directory when inside it, else absolute. */
  readonly file: string;
  /** A clause, such as `it has no description`. */
  readonly reason: string;
}

/** What a session gets from its files on one release. Each list is ordered by id. */
export interface Inventory {
  /** As `resolveAgents` lists them: by scope first, and with the built-in ones. */
  readonly agents: readonly ListedAgent[];
  /** Skills and commands alike, without those that are built into Claude Code. */
  readonly skills: readonly ListedSkill[];
  /** The hooks of settings and plugins. Those of an agent or a skill run only while it does. */
  readonly hooks: readonly ListedHook[];
  /** The servers that Claude Code tries to connect to. */
  readonly mcpServers: readonly ListedMcpServer[];
  /** The language servers of its plugins. */
  readonly lspServers: readonly ListedLspServer[];
  /** The values that `outputStyle` can take, without the built-in ones. */
  readonly outputStyles: readonly InventoryEntry[];
  /** Ordered by file. */
  readonly skipped: readonly SkippedFile[];
}

/** The lists of an inventory that hold what loads. */
export const COMPONENTS = ["agents", "skills", "hooks", "mcpServers", "lspServers", "outputStyles"] as const;

/** One of those lists. */
export type InventoryComponent = typeof COMPONENTS[number];

import type { Platform } from "../../tables/releases/platforms.ts";
import { parseTarget, type Target } from "../../tables/releases/target.ts";

/** The newest layout of `muster.yaml` and `muster.lock` that this Muster reads. */
export const FORMAT = 1;

/** The name of the spec inside a plugin's folder. */
export const SPEC_FILE = "muster.yaml";

/** What the guard can do about a relayed report. */
export const RELAY_MODES = ["enforce", "log", "off"] as const;

/** What can run the guard. */
export const RUNTIMES = ["auto", "node", "deno", "bun"] as const;

/** What a rule of `check` can be set to. */
export const RULE_LEVELS = ["off", "note", "warning", "error"] as const;

/** The levels of rules of `check`, by rule id. */
export type RuleLevels = Readonly<Record<string, typeof RULE_LEVELS[number]>>;

/** What a `muster.yaml` tells `check` about the files below it. */
export interface CheckConfig {
  /** The version of the file's format. */
  readonly format: number;
  /** The releases to check against, unless the caller names others. */
  readonly target?: string;
  /** Where the team works, unless the caller names other platforms. Default: the answers are those for Linux. */
  readonly platforms?: readonly Platform[];
  /** Severities that replace the rules' own, or `off`. */
  readonly rules: RuleLevels;
  /** Levels for some files only, by glob. Later ones win. */
  readonly overrides: Readonly<Record<string, RuleLevels>>;
  /** Globs of the paths to leave out. */
  readonly ignore: readonly string[];
}

/** A plugin's `muster.yaml`, with its defaults filled in. */
export interface Spec extends CheckConfig {
  /** The plugin's name, which starts the id of each of its agents and skills. */
  readonly name: string;
  /** The plugin's version, in semver. */
  readonly version: string;
  /** What the manifest and the marketplace entry say about the plugin. */
  readonly description: string;
  /** The manifest's author and the marketplace's owner. */
  readonly owner: { readonly name: string; readonly email?: string };
  /** `owner/repo` on GitHub, or a git URL. */
  readonly repository?: string;
  /** The branch or tag of `repository` that teammates get. Default: its default branch. */
  readonly ref?: string;
  /** Whether Claude Code updates the marketplace and its plugins by itself. Default: each person chooses. */
  readonly autoUpdate?: boolean;
  /** The name of the marketplace that offers the plugin, when that is not the one that Muster derives for it. */
  readonly marketplace?: string;
  /** The releases that the team runs, as a query such as a semver range. */
  readonly target: string;
  /** The full id of the agent that runs the main conversation. */
  readonly main?: string;
  /** How deep subagents may nest, and how many may run concurrently. */
  readonly limits: { readonly depth: number; readonly concurrent: number };
  /** Permission rules to deny, as the team wrote them. */
  readonly deny: readonly string[];
  /** Permission rules for the calls that Claude Code asks about. */
  readonly ask?: readonly string[];
  /** Permission rules for the calls that run without a prompt. */
  readonly allow?: readonly string[];
  /** Any other settings, for both generated settings files. */
  readonly settings?: Readonly<Record<string, unknown>>;
  /** Settings for `settings/managed.json` alone. */
  readonly managed?: Readonly<Record<string, unknown>>;
  /** MCP servers by name, in Claude Code's format. With `agents`, the guard refuses a server to every other caller. */
  readonly mcp?: Readonly<Record<string, Readonly<Record<string, unknown>> & { readonly agents?: readonly string[] }>>;
  /** Environment variables for the generated settings. */
  readonly env: Readonly<Record<string, string | number | boolean>>;
  /** What the guard does about reports pasted from one agent to another, and which runtime runs it. */
  readonly guard: {
    /** With `false`, neither the guard nor its doctor command is derived. Default: `true`. */
    readonly enabled?: boolean;
    readonly relay: typeof RELAY_MODES[number];
    readonly runtime: typeof RUNTIMES[number];
    /** The name of the command that tests the guard. Default: `doctor`. */
    readonly doctor?: string;
  };
  /** The team's own hooks by event, in Claude Code's format. */
  readonly hooks: Readonly<Record<string, readonly unknown[]>>;
  /** Keys of `hooks/hooks.json` beside its hooks. */
  readonly hooksFile?: Readonly<Record<string, unknown>>;
  /** Keys of `plugin.json`, written over the derived ones. `null` leaves a key out. */
  readonly manifest?: Readonly<Record<string, unknown>>;
}

/** Whether a plugin ships the guard. */
export function hasGuard({ guard }: Spec): boolean {
  return guard.enabled !== false;
}

/** The releases and platforms that a plugin is written for. */
export function specTarget({ target, platforms }: Pick<Spec, "target" | "platforms">): Target {
  return parseTarget(target, { platforms });
}

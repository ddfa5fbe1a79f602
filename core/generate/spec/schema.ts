import { UsageError } from "../../base/errors.ts";
import { code } from "../../base/text.ts";
import { parsePermissionRule } from "../../syntax/permission.ts";
import { DEFAULT_TARGET } from "../../tables/gates/defaults.ts";
import { PLATFORMS } from "../../tables/releases/platforms.ts";
import { exactVersion } from "../../tables/releases/semver.ts";
import { parseTarget, type TargetOptions } from "../../tables/releases/target.ts";
import { keptNameFault } from "./name.ts";
import { marketplaceSource } from "./repository.ts";
import type { Shape } from "./shape.ts";
import { FORMAT, RELAY_MODES, RULE_LEVELS, RUNTIMES } from "./spec.ts";

const HOOK_GROUP: Shape = {
  type: "object",
  required: ["hooks"],
  properties: {
    matcher: { type: "string", description: "Which tools or agents the handlers are for." },
    hooks: {
      type: "array",
      description: "The handlers.",
      items: { type: "object", required: ["type"], properties: { type: { type: "string" } } },
    },
  },
};

const LEVELS: Shape = {
  type: "object",
  additionalProperties: { type: "string", enum: RULE_LEVELS },
  description: "The level of a rule of `muster check`, by its id.",
};

const RULE_SHAPES = {
  deny: rulesShape("the calls that Claude Code refuses"),
  ask: rulesShape("the calls that Claude Code asks about"),
  allow: rulesShape("the calls that run without a prompt"),
};

const SETTINGS: Shape = { type: "object", properties: { permissions: { type: "object", properties: RULE_SHAPES } } };

const NAME_AT_TOP = "set `name` at the top of the file, not under `manifest`";

/** Everything that a plugin's `muster.yaml` may hold. */
export const SPEC_SHAPE: Shape = {
  type: "object",
  required: ["name"],
  dependencies: { ref: ["repository"], autoUpdate: ["repository"] },
  additionalProperties: false,
  properties: {
    format: { type: "integer", minimum: 1, default: FORMAT, description: "The format version of this file." },
    name: {
      type: "string",
      fault: keptNameFault,
      description: "The plugin's name: the first part of each agent's id.",
    },
    version: {
      type: "string",
      default: "0.1.0",
      fault: (text) => exactVersion(text) === text ? undefined : `${code(text)} is not a version such as 1.2.0`,
      description: "Raise it with every change, or installed copies stay as they are.",
    },
    description: { type: "string", default: "Our agents and guard rails", description: "What the plugin is for." },
    owner: {
      type: "object",
      default: {},
      additionalProperties: false,
      description: "Who looks after the plugin.",
      properties: {
        name: {
          type: "string",
          default: "Platform team",
          fault: (text) => text.trim() ? undefined : "the owner's name is empty",
        },
        email: { type: "string" },
      },
    },
    repository: {
      type: "string",
      fault: repositoryFault,
      description: "Where teammates get the plugin: owner/repo on GitHub, or a git URL.",
    },
    ref: {
      type: "string",
      fault: refFault,
      description: "The branch or tag of the repository that teammates get. Default: its default branch.",
    },
    autoUpdate: {
      type: "boolean",
      description: "Whether Claude Code updates the marketplace and its plugins by itself, after it starts.",
    },
    marketplace: {
      type: "string",
      fault: (text) => /^[^\s@/\\]+$/.test(text) ? undefined : `${code(text)} is not a marketplace's name`,
      description: "The name of the marketplace that lists the plugin. Without it, the folder is its own marketplace.",
    },
    target: {
      type: "string",
      default: DEFAULT_TARGET,
      // Only the command line can ask Claude Code for its version.
      fault: (query) => /^\s*installed\s*$/i.test(query) ? undefined : targetFault(query),
      description: "The Claude Code releases that the team runs: a version or a semver range.",
    },
    platforms: {
      type: "array",
      minItems: 1,
      items: { type: "string", enum: PLATFORMS },
      description: "Where the team works. Without it, the files are written and checked for Linux.",
    },
    main: { type: "string", description: "The full id of the agent that runs the main conversation." },
    limits: {
      type: "object",
      default: {},
      additionalProperties: false,
      description: "Limits on subagents.",
      properties: {
        depth: {
          type: "integer",
          minimum: 1,
          default: 1,
          description: "How deep subagents can nest. With 1, a subagent cannot start another.",
        },
        concurrent: {
          type: "integer",
          minimum: 1,
          default: 8,
          description: "How many subagents can run concurrently.",
        },
      },
    },
    deny: { ...RULE_SHAPES.deny, default: [] },
    ask: RULE_SHAPES.ask,
    allow: RULE_SHAPES.allow,
    settings: { ...SETTINGS, description: "Any other Claude Code settings, for both files in settings/." },
    managed: { ...SETTINGS, description: "Settings for settings/managed.json alone, which override the others." },
    mcp: {
      type: "object",
      description: "MCP servers by name, in Claude Code's format, for the plugin's .mcp.json.",
      additionalProperties: {
        type: "object",
        properties: {
          agents: {
            type: "array",
            restricts: true,
            items: { type: "string" },
            description: "Who may call the server: full ids, in which * matches any text, or main. Default: everyone.",
          },
        },
      },
    },
    env: {
      type: "object",
      default: {},
      additionalProperties: { type: ["string", "number", "boolean"] },
      description: "Environment variables for every session.",
    },
    guard: {
      type: "object",
      default: {},
      additionalProperties: false,
      description: "The hook that stops wasteful delegation.",
      properties: {
        enabled: { type: "boolean", description: "With false, the plugin has neither the guard nor /NAME:doctor." },
        relay: {
          type: "string",
          enum: RELAY_MODES,
          default: "enforce",
          description: "What the guard does when one subagent's report is pasted into another's prompt.",
        },
        runtime: { type: "string", enum: RUNTIMES, default: "auto", description: "What runs the guard." },
        doctor: {
          type: "string",
          fault: (text) => /^[a-z0-9][a-z0-9-]*$/.test(text) ? undefined : `${code(text)} is not a command's name`,
          description: "Another name for the command /NAME:doctor, if the plugin has a doctor of its own.",
        },
      },
    },
    hooks: {
      type: "object",
      default: {},
      additionalProperties: { type: "array", items: HOOK_GROUP },
      description: "The team's own hooks by event, in Claude Code's format.",
    },
    hooksFile: {
      type: "object",
      properties: { description: { type: "string" } },
      description: "Keys of hooks/hooks.json other than hooks, such as description.",
    },
    manifest: {
      type: "object",
      properties: { name: { type: "string", fault: () => NAME_AT_TOP, description: NAME_AT_TOP } },
      description: "Keys of plugin.json, which override the derived ones. null leaves a key out.",
    },
    rules: { ...LEVELS, default: {} },
    overrides: {
      type: "object",
      default: {},
      additionalProperties: LEVELS,
      description: "Levels of rules for some files only, by glob.",
    },
    ignore: {
      type: "array",
      default: [],
      items: { type: "string" },
      description: "Globs of the paths that `muster check` leaves out.",
    },
  },
};

const { format, target, platforms, rules, overrides, ignore } = SPEC_SHAPE.properties!;

/** A `muster.yaml` that describes no plugin, and only tells `check` how to treat the files below it. */
export const CONFIG_SHAPE: Shape = {
  type: "object",
  additionalProperties: false,
  properties: { format, target: { ...target, default: undefined }, platforms, rules, overrides, ignore },
};

function rulesShape(calls: string): Shape {
  return {
    type: "array",
    items: { type: "string", fault: ruleFault },
    description: `Permission rules for ${calls}. In Agent(...), * matches any text and is expanded to the exact ids.`,
  };
}

/** Why a text is no permission rule, if it is not. */
export function ruleFault(text: string): string | undefined {
  const rule = parsePermissionRule(text);
  if (!rule) return `${code(text)} is not a permission rule; write Tool or Tool(specifier), such as "Bash(rm -rf *)"`;
  if (/^[a-z]/.test(rule.tool) && !rule.tool.startsWith("mcp__")) {
    return `the rule ${code(text)} names no tool; a tool's name starts with a capital, as in Bash, or with mcp__`;
  }
}

/** Why a text names no repository, if it does not. */
export function repositoryFault(text: string): string | undefined {
  return marketplaceSource(text) ? undefined : `the repository ${code(text)} is neither owner/repo nor a git URL`;
}

function refFault(text: string): string | undefined {
  if (/^[0-9a-f]{40}$/i.test(text)) {
    return "Claude Code pins a marketplace to a branch or a tag, not a commit: tag the commit";
  }
  if (/^$|^[-/]|[\s~^:?*[\\]|\.\.|@\{|[./]$/.test(text)) return `${code(text)} is not the name of a branch or a tag`;
}

/** Why a query is no target, if it is not. */
export function targetFault(query: string, options?: TargetOptions): string | undefined {
  try {
    parseTarget(query, options);
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}

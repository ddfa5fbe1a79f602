// Making a plugin and changing one. Every function gives a plan or texts, and writes nothing.
import type { HeldBack as AgentLeftInProject } from "../core/changes/adopt/move.ts";
import type { Planned } from "../core/changes/plan.ts";
import type { Addition } from "../core/changes/add/addition.ts";
import { addAgent as coreAddAgent, type AddAgentOptions } from "../core/changes/add/agent.ts";
import { addCommand as coreAddCommand, type AddCommandOptions } from "../core/changes/add/command.ts";
import { addHook as coreAddHook, type AddHookOptions } from "../core/changes/add/hook.ts";
import { addMcpServer as coreAddMcpServer, type AddMcpServerOptions } from "../core/changes/add/mcp_server.ts";
import { addSkill as coreAddSkill, type AddSkillOptions } from "../core/changes/add/skill.ts";
import { type Adoption, type AdoptOptions, planAdoption as corePlanAdoption } from "../core/changes/adopt/adopt.ts";
import {
  type MarketplaceAdoption,
  type MarketplaceAdoptOptions,
  planMarketplaceAdoption as corePlanMarketplaceAdoption,
} from "../core/changes/adopt/marketplace.ts";
import { type ApplyOptions, type ApplyPlan, planApply as corePlanApply } from "../core/changes/apply/plan.ts";
import { planRelease as corePlanRelease, type ReleaseOptions, type ReleasePlan } from "../core/changes/release.ts";
import {
  planChange as corePlanChange,
  type PlannedSync,
  planSync as corePlanSync,
  type SyncOptions,
} from "../core/changes/sync/sync.ts";
import { ALL_SCOPES } from "../core/generate/apply_places.ts";
import type { Files, Output } from "../core/generate/files.ts";
import type { PresetName } from "../core/generate/presets.ts";
import { scaffold as coreScaffold, type ScaffoldOptions } from "../core/generate/scaffold.ts";
import { specSchema as coreSpecSchema } from "../core/generate/spec/json_schema.ts";
import { parseSpec as coreParseSpec } from "../core/generate/spec/parse.ts";
import type { Spec } from "../core/generate/spec/spec.ts";
import { type WorkflowOptions, workflowText as coreWorkflowText } from "../core/generate/workflow.ts";
import type { Source } from "../core/source/source.ts";
import {
  asBoolean,
  asFunction,
  asGiven,
  asNumber,
  asOptions,
  asRecord,
  asString,
  asStrings,
  asText,
  type Readers,
  refuse,
} from "./_arguments.ts";
import { asPlatforms, asTargetOrQuery } from "./_releases.ts";
import { asSource } from "./_sources.ts";

export type { CheckConfig, RELAY_MODES, RULE_LEVELS, RuleLevels, RUNTIMES } from "../core/generate/spec/spec.ts";
export type { ProjectOptions as AdoptProjectOptions } from "../core/changes/adopt/subject.ts";
export type { Setting as PolicySetting } from "../core/generate/apply_record.ts";
export type { JsonPath } from "../core/syntax/json.ts";
export type { Spec } from "../core/generate/spec/spec.ts";
export type { Files, Output } from "../core/generate/files.ts";
export type { PresetName } from "../core/generate/presets.ts";
export type { ScaffoldOptions } from "../core/generate/scaffold.ts";
export type { WorkflowOptions } from "../core/generate/workflow.ts";
export type { FileChange, Plan, Planned } from "../core/changes/plan.ts";
export type { HandEdit, PlannedSync, PluginSync, SyncOptions, SyncPlan } from "../core/changes/sync/sync.ts";
export type { Advice } from "../core/workspace/drift_advice.ts";
export type { Adoption, AdoptOptions } from "../core/changes/adopt/adopt.ts";
export type { HeldBack as AgentLeftInProject, Move } from "../core/changes/adopt/move.ts";
export type {
  ListedAdoption,
  MarketplaceAdoption,
  MarketplaceAdoptOptions,
} from "../core/changes/adopt/marketplace.ts";
export type { Reference } from "../core/changes/adopt/references.ts";
export type { Addition } from "../core/changes/add/addition.ts";
export type { AddAgentOptions } from "../core/changes/add/agent.ts";
export type { AddCommandOptions } from "../core/changes/add/command.ts";
export type { AddHookOptions } from "../core/changes/add/hook.ts";
export type { AddMcpServerOptions } from "../core/changes/add/mcp_server.ts";
export type { AddSkillOptions } from "../core/changes/add/skill.ts";
export type { ApplyOptions, ApplyPlan } from "../core/changes/apply/plan.ts";
export type { APPLY_SCOPES, ApplyScope } from "../core/generate/apply_places.ts";
export type { ApplyStep } from "../core/changes/apply/steps.ts";
export type { SettingChange } from "../core/changes/apply/merge.ts";
export type { StoppedAgent } from "../core/changes/apply/stopped.ts";
export type { ReleaseOptions, ReleasePlan } from "../core/changes/release.ts";
export type { Level, LEVELS } from "../core/generate/plugin_version.ts";
export type { FolderAt, GitHistory } from "../core/workspace/history.ts";

/** @deprecated Use {@link AgentLeftInProject}. */
export type HeldBack = AgentLeftInProject;

const SCAFFOLD_OPTIONS: Readers<ScaffoldOptions> = {
  name: asString,
  preset: (value, name) => asString(value, name) as PresetName,
  target: asTargetOrQuery,
  platforms: asPlatforms,
  description: asString,
  owner: asString,
  repository: asString,
  marketplace: asString,
  deny: asStrings,
  maxDepth: asNumber,
  maxConcurrent: asNumber,
  runtime: asGiven,
};

/** One table for syncing and adding, so that they can share an object of options. */
const PLUGIN_OPTIONS: Readers<SyncOptions & ReleaseOptions> = {
  dir: asString,
  force: asBoolean,
  top: asString,
  isTracked: asFunction,
};

const ADOPT_OPTIONS = { dir: asString, target: asTargetOrQuery, platforms: asPlatforms, guard: asBoolean };

const APPLY_OPTIONS: Readers<ApplyOptions> = {
  plugin: asString,
  project: asString,
  scope(value, name) {
    return ALL_SCOPES.find((scope) => scope === value) ?? refuse(name, `one of ${ALL_SCOPES.join(", ")}`, value);
  },
  configFolder: asString,
  managedFolder: asString,
  remove: asBoolean,
  name: asString,
  claudeMd: asBoolean,
};

/**
 * Reads the text of a `muster.yaml`, and fills in its defaults.
 *
 * @param text The file's content.
 * @param fileName What errors call the file. Default: `muster.yaml`.
 * @throws {UsageError} with the position of the mistake.
 */
export function parseSpec(text: string | Uint8Array, fileName?: string): Spec {
  return coreParseSpec(asText(text, "text"), fileName === undefined ? fileName : asString(fileName, "fileName"));
}

/** The JSON Schema of `muster.yaml`, for editors. */
export function specSchema(): Record<string, unknown> {
  return coreSpecSchema();
}

/**
 * The files of a new team plugin, as `muster init` writes them.
 *
 * @param options Options, or just the plugin's name.
 * @throws {UsageError} when an option would give a plugin that does not work.
 */
export function scaffold(options?: ScaffoldOptions | string): Output & { readonly spec: Spec } {
  return coreScaffold(typeof options === "string" ? { name: options } : asOptions(options, SCAFFOLD_OPTIONS));
}

/** The text of a GitHub Actions workflow that checks a plugin. */
export function workflowText(options: WorkflowOptions): string {
  return coreWorkflowText(asOptions<WorkflowOptions>(options, { action: asString, dir: asString }, ["action", "dir"]));
}

/** Plans rewriting the derived files of each plugin in `dir` from its `muster.yaml` and its agents. */
export function planSync(source: Source, options?: SyncOptions): PlannedSync {
  return corePlanSync(asSource(source), asOptions(options, PLUGIN_OPTIONS));
}

/** Plans writing `files`, by path from `dir`, into a plugin, together with the derived files that then change. */
export function planChange(source: Source, files: Files, options?: SyncOptions): PlannedSync {
  return corePlanChange(asSource(source), asRecord(files, "files", asText), asOptions(options, PLUGIN_OPTIONS));
}

/** Plans bringing an existing plugin, or a project's agents, under a `muster.yaml`. */
export function planAdoption(source: Source, options?: AdoptOptions): Adoption & Planned {
  const readers = { ...ADOPT_OPTIONS, into: asString, name: asString, move: asBoolean };
  return corePlanAdoption(asSource(source), asOptions<AdoptOptions>(options, readers));
}

/** Plans adopting each plugin in the folder of a marketplace. One that is refused does not stop the others. */
export function planMarketplaceAdoption(source: Source, options?: MarketplaceAdoptOptions): MarketplaceAdoption {
  const readers = { ...ADOPT_OPTIONS, only: asStrings };
  return corePlanMarketplaceAdoption(asSource(source), asOptions<MarketplaceAdoptOptions>(options, readers));
}

/** The file of a new agent at `place` below `agents/`, such as `review/security`. Give its `files` to {@link planChange}. */
export function addAgent(source: Source, place: string, options?: AddAgentOptions): Addition {
  const readers = { ...PLUGIN_OPTIONS, description: asString, tools: asString, model: asString };
  return coreAddAgent(asSource(source), asString(place, "place"), asOptions<AddAgentOptions>(options, readers));
}

/** The script of a new hook for an event, and the `muster.yaml` that lists it. Give its `files` to {@link planChange}. */
export function addHook(source: Source, event: string, options?: AddHookOptions): Addition {
  const readers = { ...PLUGIN_OPTIONS, name: asString, matcher: asString };
  return coreAddHook(asSource(source), asString(event, "event"), asOptions<AddHookOptions>(options, readers));
}

/** The `SKILL.md` of a new skill. Give its `files` to {@link planChange}. */
export function addSkill(source: Source, name: string, options?: AddSkillOptions): Addition {
  const readers = { ...PLUGIN_OPTIONS, description: asString };
  return coreAddSkill(asSource(source), asString(name, "name"), asOptions<AddSkillOptions>(options, readers));
}

/** The file of a new slash command at `place` below `commands/`, such as `git/pr`. Give its `files` to {@link planChange}. */
export function addCommand(source: Source, place: string, options?: AddCommandOptions): Addition {
  const readers = { ...PLUGIN_OPTIONS, description: asString, argumentHint: asString };
  return coreAddCommand(asSource(source), asString(place, "place"), asOptions<AddCommandOptions>(options, readers));
}

/** The `muster.yaml` with a new MCP server, which needs a `command` or a `url`. Give its `files` to {@link planChange}. */
export function addMcpServer(source: Source, name: string, options: AddMcpServerOptions): Addition {
  const asTexts = (value: unknown, name: string): Record<string, string> => asRecord(value, name, asString);
  const server = { command: asString, env: asTexts, url: asString, headers: asTexts, agents: asStrings };
  const readers = { ...PLUGIN_OPTIONS, ...server };
  return coreAddMcpServer(asSource(source), asString(name, "name"), asOptions<AddMcpServerOptions>(options, readers));
}

/** Plans merging a plugin's deny rules and limits into a project's or a user's settings, or taking them out again. */
export function planApply(source: Source, options: ApplyOptions): ApplyPlan & Planned {
  return corePlanApply(asSource(source), asOptions(options, APPLY_OPTIONS, ["plugin", "project"]));
}

/** Plans giving a plugin a new version, such as `1.2.0`, in every file that states it. */
export function planRelease(source: Source, version: string, options?: ReleaseOptions): ReleasePlan {
  return corePlanRelease(asSource(source), asString(version, "version"), asOptions(options, PLUGIN_OPTIONS));
}

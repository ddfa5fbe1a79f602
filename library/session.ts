/**
 * What a session loads from a tree of files, release by release: agents, settings, instructions and context.
 *
 * @module
 */
import type { SessionOptions } from "../core/model/session/options.ts";
import { type AgentSpan, resolveAgents as coreResolveAgents } from "../core/queries/agents.ts";
import { can as coreCan, type CanOptions, type CanSpan } from "../core/queries/can.ts";
import {
  type ContextOptions,
  type ContextSpan,
  resolveContext as coreResolveContext,
} from "../core/queries/context/context.ts";
import { estimateTokens as coreEstimateTokens } from "../core/queries/context/tokens.ts";
import { explainAgent as coreExplainAgent, type Explanation } from "../core/queries/explain.ts";
import {
  type InstructionOptions,
  type InstructionSpan,
  resolveInstructions as coreResolveInstructions,
} from "../core/queries/instructions.ts";
import { type InventoryChange, inventoryChanges as coreInventoryChanges } from "../core/queries/inventory/changes.ts";
import { inventory as coreInventory, type InventorySpan } from "../core/queries/inventory/inventory.ts";
import { resolveSettings as coreResolveSettings, type SettingsSpan } from "../core/queries/settings.ts";
import type { Source } from "../core/source/source.ts";
import { type Frontmatter, readFrontmatter as coreReadFrontmatter } from "../core/syntax/frontmatter.ts";
import type { Release } from "../core/tables/releases/release.ts";
import type { Target, TargetSetting } from "../core/tables/releases/target.ts";
import { asBoolean, asGiven, asOptions, asRecord, asString, asStrings, asText, type Readers } from "./_arguments.ts";
import { asRelease, asTarget, SETTING_OPTIONS } from "./_releases.ts";
import { asSource } from "./_sources.ts";

export type { SCOPES } from "../core/model/scope.ts";
export type { Definition as AgentDefinition, ModeExplanation, PolicyLimits } from "../core/queries/explain.ts";
export type { DenyVerdict } from "../core/model/permissions/deny_rules.ts";
export type { Reasoned } from "../core/model/session/effective/context.ts";
export type { FieldEffect } from "../core/model/session/effective/fields.ts";
export type { EffectiveHook } from "../core/model/session/effective/hooks.ts";
export type { ModelChoice } from "../core/model/session/effective/model.ts";
export type { Teammate } from "../core/model/session/effective/teammate.ts";
export type { EffectiveTools } from "../core/model/session/effective/tools.ts";
export type { Fields, Frontmatter, YamlFault } from "../core/syntax/frontmatter.ts";
export type { TargetSetting } from "../core/tables/releases/target.ts";
export type { Scope } from "../core/model/scope.ts";
export type { AgentSpan, ListedAgent } from "../core/queries/agents.ts";
export type { ExplainedAgent, Explanation, ExplanationSpan } from "../core/queries/explain.ts";
export type { CallHook, CanOptions, CanSpan, UnappliedRule } from "../core/queries/can.ts";
export type { Decision } from "../core/model/permissions/verdict.ts";
export type { InventoryChange, InventoryDifference } from "../core/queries/inventory/changes.ts";
export type {
  COMPONENTS,
  Inventory,
  InventoryComponent,
  InventoryEntry,
  ListedHook,
  ListedLspServer,
  ListedMcpServer,
  ListedSkill,
  SkippedFile,
} from "../core/queries/inventory/entries.ts";
export type { InventorySpan } from "../core/queries/inventory/inventory.ts";
export type { MainAgent } from "../core/model/session/session.ts";
export type { SessionOptions } from "../core/model/session/options.ts";
export type { SettingsScope } from "../core/model/settings/files.ts";
export type { SettingsOrigin, SettingsSpan } from "../core/queries/settings.ts";
export type { InstructionOptions, InstructionSpan, ListedInstruction } from "../core/queries/instructions.ts";
export type {
  Cut,
  InstructionKind,
  InstructionScope,
  MemoryTruncation,
  OmissionKind,
} from "../core/model/instructions/types.ts";
export type {
  ContextFile,
  ContextItem,
  ContextOptions,
  ContextPart,
  ContextSpan,
  LaterItem,
  OnDemandItem,
} from "../core/queries/context/context.ts";
export type { AfterCompaction, Fate } from "../core/model/context/compaction.ts";
export type { ContextPartKind, PartKind } from "../core/model/context/part.ts";
export { UsageError } from "../core/base/errors.ts";
export * from "./sources.ts";

/** One table for every query, so that they can share an object of options. */
const OPTIONS: Readers<SessionOptions & InstructionOptions & ContextOptions & CanOptions & TargetSetting> = {
  ...SETTING_OPTIONS,
  cwd: asString,
  home: asString,
  managed: asString,
  pluginDirs: asStrings,
  cwdIsPlugin: asBoolean,
  addDirs: asStrings,
  agents: (value, name) => asRecord(value, name, asGiven),
  agent: asString,
  settings: asString,
  env: (value, name) => asRecord(value, name, (one, name) => one === undefined ? one : asString(one, name)),
  subagent: asString,
  ignore: asStrings,
  permissionMode: asString,
  as: asString,
  parameters: (value, name) => asRecord(value, name, asString),
};

/** The frontmatter of a Markdown file as a release reads it, which is not always as YAML defines it. */
export function readFrontmatter(text: string | Uint8Array, release: Release | string): Frontmatter {
  return coreReadFrontmatter(asText(text, "text"), asRelease(release));
}

/** The agents that a session gets, and the agent files that it skips: one span for each distinct answer, oldest first. */
export function resolveAgents(
  source: Source,
  target: Target | string,
  options?: SessionOptions & TargetSetting,
): AgentSpan[] {
  return coreResolveAgents(asSource(source), targetWith(target, options), asOptions(options, OPTIONS));
}

/** Everything that a session gets, and each file that it does not: one span for each distinct answer, oldest first. */
export function inventory(
  source: Source,
  target: Target | string,
  options?: SessionOptions & TargetSetting,
): InventorySpan[] {
  return coreInventory(asSource(source), targetWith(target, options), asOptions(options, OPTIONS));
}

/** What a session gains, loses or gets differently when its files change from `before` to `after`. */
export function inventoryChanges(
  before: Source,
  after: Source,
  target: Target | string,
  options?: SessionOptions & TargetSetting,
): InventoryChange[] {
  const [then, now] = [asSource(before, "before"), asSource(after, "after")];
  return coreInventoryChanges(then, now, targetWith(target, options), asOptions(options, OPTIONS));
}

/**
 * One agent's tools, model, hooks and limits on each release, with the reason for each.
 *
 * @throws {UsageError} when no release of the target has such an agent.
 */
export function explainAgent(
  source: Source,
  target: Target | string,
  id: string,
  options?: SessionOptions & TargetSetting,
): Explanation {
  return coreExplainAgent(
    asSource(source),
    targetWith(target, options),
    asString(id, "id"),
    asOptions(options, OPTIONS),
  );
}

/**
 * Whether a tool call is allowed, asked about or denied, and by which rule. `call` is spelt as a rule is, such as
 * `Bash(git push -f)`. Nothing is run.
 *
 * @throws {UsageError} when `call` is not a tool call, or the mode or the agent is unknown.
 */
export function can(
  source: Source,
  target: Target | string,
  call: string,
  options?: CanOptions & TargetSetting,
): CanSpan[] {
  return coreCan(asSource(source), targetWith(target, options), asString(call, "call"), asOptions(options, OPTIONS));
}

/** The settings files that a session reads or ignores, with the variables and deny rules that result. */
export function resolveSettings(
  source: Source,
  target: Target | string,
  options?: SessionOptions & TargetSetting,
): SettingsSpan[] {
  return coreResolveSettings(asSource(source), targetWith(target, options), asOptions(options, OPTIONS));
}

/** The CLAUDE.md files, rules, imports and memory that a session or subagent loads at start-up, later, or never. */
export function resolveInstructions(
  source: Source,
  target: Target | string,
  options?: InstructionOptions & TargetSetting,
): InstructionSpan[] {
  return coreResolveInstructions(asSource(source), targetWith(target, options), asOptions(options, OPTIONS));
}

/** What the files add to the model's context at start-up, in estimated tokens, and what compaction does to each part. */
export function resolveContext(
  source: Source,
  target: Target | string,
  options?: ContextOptions & TargetSetting,
): ContextSpan[] {
  return coreResolveContext(asSource(source), targetWith(target, options), asOptions(options, OPTIONS));
}

/** About how many tokens a text takes. This is an estimate: no tokenizer runs. */
export function estimateTokens(text: string | Uint8Array): number {
  return coreEstimateTokens(asText(text, "text"));
}

function targetWith(target: unknown, options: unknown): Target {
  return asTarget(target, "target", asOptions(options, OPTIONS));
}

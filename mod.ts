/**
 * Muster generates a team's Claude Code plugin and says what it will do on every release that the team runs.
 *
 * This module touches no file, process or network. Files come in through a {@link Source}, and go out as text.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 *
 * const { files } = scaffold({ name: "kit", preset: "review" });
 * const source = memorySource(files);
 * deepStrictEqual(fails(check(source).findings, true), false);
 *
 * const [{ agents }] = resolveAgents(source, parseTarget("latest"), { pluginDirs: ["/"] });
 * deepStrictEqual(agents[0].id, "kit:review:reviewer");
 * ```
 *
 * @module
 */

export { UsageError } from "./core/base/errors.ts";
export { VERSION } from "./core/base/version.ts";

// Sources
export type { Source, Stat } from "./core/source/source.ts";
export { type MemoryFile, memorySource } from "./core/source/memory.ts";
export { overlay } from "./core/source/overlay.ts";

// Releases, targets and gates
export { RELEASES } from "./core/tables/releases/list.ts";
export { type Release, releaseAt } from "./core/tables/releases/release.ts";
export { parseTarget, type Target, type TargetOptions, tryParseTarget } from "./core/tables/releases/target.ts";
export { formatRanges, type ReleaseRange, type Span, spans } from "./core/tables/releases/spans.ts";
export type { Evidence, Gate, GateEntry } from "./core/tables/gates/gate.ts";
export { findGate, GATES } from "./core/tables/gates/mod.ts";
export { gateAt } from "./core/tables/gates/value_at.ts";
export { searchGates } from "./core/tables/gates/search.ts";

// Identifiers
export { formatId, idFromPath, parseId, type ScopedId, tryParseId } from "./core/syntax/id.ts";
export { lookUpAgentFlag, lookUpSubagentType, suggestId } from "./core/model/agents/lookup.ts";

// Agents
export { type Fields, type Frontmatter, readFrontmatter, type YamlFault } from "./core/syntax/frontmatter.ts";
export type { Scope } from "./core/model/scope.ts";
export { type AgentSpan, type ListedAgent, resolveAgents } from "./core/queries/agents.ts";
export { explainAgent, type ExplainedAgent, type Explanation, type ExplanationSpan } from "./core/queries/explain.ts";
export type { MainAgent } from "./core/model/session/session.ts";
export type { SessionOptions } from "./core/model/session/options.ts";

// Settings
export { resolveSettings, type SettingsOrigin, type SettingsSpan } from "./core/queries/settings.ts";

// Instructions and context
export {
  type InstructionOptions,
  type InstructionSpan,
  type ListedInstruction,
  resolveInstructions,
} from "./core/queries/instructions.ts";
export type {
  Cut,
  InstructionKind,
  InstructionScope,
  MemoryTruncation,
  OmissionKind,
} from "./core/model/instructions/types.ts";
export {
  type ContextFile,
  type ContextItem,
  type ContextOptions,
  type ContextPart,
  type ContextSpan,
  type LaterItem,
  type OnDemandItem,
  resolveContext,
} from "./core/queries/context/context.ts";
export type { AfterCompaction, Fate } from "./core/model/context/compaction.ts";
export type { ContextPartKind, PartKind } from "./core/model/context/part.ts";
export { estimateTokens } from "./core/queries/context/tokens.ts";

// Cost models
export type { CachePrices } from "./core/queries/plan/cache_prices.ts";
export {
  type CompactionOptions,
  type CompactionPlan,
  type Conversation,
  planCompaction,
} from "./core/queries/plan/compaction.ts";
export {
  type DelegationOptions,
  type DelegationPlan,
  type Errand,
  planDelegation,
} from "./core/queries/plan/delegation.ts";
export { type FanoutInputs, type FanoutPlan, planFanout } from "./core/queries/plan/fanout.ts";

// Checking
export { check, type CheckOptions } from "./core/lint/check.ts";
export { type Excerpt, fails, type Finding, type Report } from "./core/lint/finding.ts";
export { type Baseline, baselineText, readBaseline, withoutBaseline } from "./core/lint/baseline.ts";
export { fix, type FixOptions, type FixResult } from "./core/changes/fix.ts";
export type { RuleInfo, Severity } from "./core/lint/rule.ts";
export { RULES } from "./core/lint/rules/mod.ts";

// Compatibility
export { compat } from "./core/queries/compat/compat.ts";
export { type Change, type Diff, diff } from "./core/queries/compat/diff.ts";
export type { Cell, Coverage, Group, Matrix, Outcome, Row, State } from "./core/queries/compat/matrix.ts";

// Scaffolding
export { parseSpec } from "./core/generate/spec/parse.ts";
export { specSchema } from "./core/generate/spec/json_schema.ts";
export type { Spec } from "./core/generate/spec/spec.ts";
export type { Files, Output } from "./core/generate/files.ts";
export type { PresetName } from "./core/generate/presets.ts";
export { scaffold, type ScaffoldOptions } from "./core/generate/scaffold.ts";
export { type WorkflowOptions, workflowText } from "./core/generate/workflow.ts";

// Keeping a plugin
export type { FileChange, Plan, Planned } from "./core/changes/plan.ts";
export {
  type HandEdit,
  planChange,
  type PlannedSync,
  planSync,
  type PluginSync,
  type SyncOptions,
  type SyncPlan,
} from "./core/changes/sync/sync.ts";
export type { Advice } from "./core/workspace/drift_advice.ts";
export { type Adoption, type AdoptOptions, planAdoption } from "./core/changes/adopt/adopt.ts";
export type { HeldBack, Move } from "./core/changes/adopt/move.ts";
export type { Reference } from "./core/changes/adopt/references.ts";
export type { Addition } from "./core/changes/add/addition.ts";
export { addAgent, type AddAgentOptions } from "./core/changes/add/agent.ts";
export { addHook, type AddHookOptions } from "./core/changes/add/hook.ts";
export { addSkill, type AddSkillOptions } from "./core/changes/add/skill.ts";
export { type ApplyOptions, type ApplyPlan, planApply } from "./core/changes/apply/plan.ts";
export type { ApplyScope } from "./core/generate/apply_places.ts";
export type { ApplyStep } from "./core/changes/apply/steps.ts";
export type { SettingChange } from "./core/changes/apply/merge.ts";
export type { StoppedAgent } from "./core/changes/apply/stopped.ts";
export { planRelease, type ReleaseOptions, type ReleasePlan } from "./core/changes/release.ts";
export type { Level } from "./core/generate/plugin_version.ts";
export type { FolderAt, GitHistory } from "./core/workspace/history.ts";

// The guard
export type { GuardConfig } from "./core/guard/config.ts";
export { decide } from "./core/guard/decide.ts";
export type { Objection } from "./core/guard/objection.ts";
export { type GuardEvent, readEvent } from "./core/guard/event.ts";
export { type History, type HistoryRecord, recordOf } from "./core/guard/history.ts";
export { type GuardOptions, guardOptions } from "./core/guard/options.ts";

// Reports
export { renderAgents } from "./core/render/agents_tree.ts";
export { renderExplanation } from "./core/render/explanation.ts";
export { type CompatOptions, renderCompat } from "./core/render/compat_pretty.ts";
export { type ContextPrettyOptions, renderContext } from "./core/render/context_pretty.ts";
export { type PlanOptions, renderCompaction, renderDelegation, renderFanout } from "./core/render/plan_pretty.ts";
export { renderSawtoothSvg } from "./core/render/sawtooth_svg.ts";
export { renderDiff } from "./core/render/diff_pretty.ts";
export { renderCompatHtml } from "./core/render/html.ts";
export { renderCompatMarkdown } from "./core/render/markdown.ts";
export { type FindingsOptions, renderFindings } from "./core/render/findings_pretty.ts";
export { renderGithub } from "./core/render/github.ts";
export { type AnnotationOptions, toSarif } from "./core/render/sarif.ts";
export type { Palette, PrettyOptions } from "./core/base/palette.ts";

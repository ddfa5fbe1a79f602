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

export { UsageError } from "./core/errors.ts";
export { VERSION } from "./core/version.ts";

// Sources
export type { Source, Stat } from "./core/source/source.ts";
export { type MemoryFile, memorySource } from "./core/source/memory.ts";
export { overlay } from "./core/source/overlay.ts";

// Releases, targets and gates
export { RELEASES } from "./core/releases/list.ts";
export { type Release, releaseAt } from "./core/releases/release.ts";
export { parseTarget, type Target, type TargetOptions, tryParseTarget } from "./core/releases/target.ts";
export { formatRanges, type ReleaseRange, type Span, spans } from "./core/releases/spans.ts";
export type { Evidence, Gate, GateEntry } from "./core/gates/gate.ts";
export { findGate, GATES } from "./core/gates/mod.ts";
export { gateAt } from "./core/gates/value_at.ts";
export { searchGates } from "./core/gates/search.ts";

// Identifiers
export { formatId, idFromPath, parseId, type ScopedId, tryParseId } from "./core/parse/id.ts";
export { lookUpAgentFlag, lookUpSubagentType, suggestId } from "./core/resolve/lookup.ts";

// Agents
export { type Fields, type Frontmatter, readFrontmatter, type YamlFault } from "./core/parse/frontmatter.ts";
export type { Scope } from "./core/resolve/agent.ts";
export { type AgentSpan, type ListedAgent, resolveAgents } from "./core/resolve/agent_list.ts";
export { explainAgent, type ExplainedAgent, type Explanation, type ExplanationSpan } from "./core/resolve/explain.ts";
export type { MainAgent } from "./core/resolve/session.ts";
export type { SessionOptions } from "./core/resolve/session_options.ts";

// Settings
export { resolveSettings, type SettingsOrigin, type SettingsSpan } from "./core/resolve/settings_list.ts";

// Instructions and context
export {
  type InstructionOptions,
  type InstructionSpan,
  type ListedInstruction,
  resolveInstructions,
} from "./core/resolve/instructions/instruction_list.ts";
export type { Cut, InstructionKind, InstructionScope, OmissionKind } from "./core/resolve/instructions/types.ts";
export {
  type ContextFile,
  type ContextItem,
  type ContextOptions,
  type ContextPart,
  type ContextSpan,
  type Fate,
  type LaterItem,
  resolveContext,
} from "./core/context/context.ts";
export type { PartKind } from "./core/context/start_up.ts";
export { estimateTokens } from "./core/context/tokens.ts";

// Cost models
export type { CachePrices } from "./core/context/cache_prices.ts";
export {
  type CompactionOptions,
  type CompactionPlan,
  type Conversation,
  planCompaction,
} from "./core/context/compaction.ts";
export { type DelegationOptions, type DelegationPlan, type Errand, planDelegation } from "./core/context/delegation.ts";
export { type FanoutInputs, type FanoutPlan, planFanout } from "./core/context/fanout.ts";

// Checking
export { check, type CheckOptions } from "./core/check/check.ts";
export { type Excerpt, fails, type Finding, type Report } from "./core/check/finding.ts";
export { type Baseline, baselineText, readBaseline, withoutBaseline } from "./core/check/baseline.ts";
export { fix, type FixOptions, type FixResult } from "./core/fix/fix.ts";
export type { RuleInfo, Severity } from "./core/rules/rule.ts";
export { RULES } from "./core/rules/mod.ts";

// Compatibility
export { compat } from "./core/compat/compat.ts";
export { type Change, type Diff, diff } from "./core/compat/diff.ts";
export type { Cell, Coverage, Group, Matrix, Outcome, Row, State } from "./core/compat/matrix.ts";

// Scaffolding
export { parseSpec } from "./core/spec/parse.ts";
export { specSchema } from "./core/spec/json_schema.ts";
export type { Spec } from "./core/spec/spec.ts";
export type { Files, Output } from "./core/scaffold/files.ts";
export type { PresetName } from "./core/scaffold/presets.ts";
export { scaffold, type ScaffoldOptions } from "./core/scaffold/scaffold.ts";
export { type WorkflowOptions, workflowText } from "./core/scaffold/workflow.ts";

// Keeping a plugin
export {
  type HandEdit,
  planChange,
  planSync,
  type PluginSync,
  type SyncOptions,
  type SyncPlan,
} from "./core/sync/sync.ts";
export type { Advice } from "./core/sync/advice.ts";
export { type Adoption, type AdoptOptions, planAdoption } from "./core/adopt/adopt.ts";
export type { HeldBack, Move } from "./core/adopt/move.ts";
export type { Reference } from "./core/adopt/references.ts";
export type { Addition } from "./core/add/addition.ts";
export { addAgent, type AddAgentOptions } from "./core/add/agent.ts";
export { addHook, type AddHookOptions } from "./core/add/hook.ts";
export { addSkill, type AddSkillOptions } from "./core/add/skill.ts";
export { type ApplyOptions, type ApplyPlan, planApply } from "./core/apply/plan.ts";
export type { ApplyScope } from "./core/apply/places.ts";
export type { ApplyStep } from "./core/apply/steps.ts";
export type { SettingChange } from "./core/apply/merge.ts";
export type { StoppedAgent } from "./core/apply/stopped.ts";
export { planRelease, type ReleaseOptions, type ReleasePlan } from "./core/publish/plan.ts";
export type { Level } from "./core/publish/version.ts";
export type { FolderAt, GitHistory } from "./core/publish/history.ts";

// The guard
export type { GuardConfig } from "./core/guard/config.ts";
export { decide, type Objection } from "./core/guard/decide.ts";
export { type GuardEvent, readEvent } from "./core/guard/event.ts";
export { type History, type HistoryRecord, recordOf } from "./core/guard/history.ts";
export { type GuardOptions, guardOptions } from "./core/guard/options.ts";

// Reports
export { renderAgents } from "./core/report/agents_tree.ts";
export { renderExplanation } from "./core/report/explanation.ts";
export { type CompatOptions, renderCompat } from "./core/report/compat_pretty.ts";
export { type ContextPrettyOptions, renderContext } from "./core/report/context_pretty.ts";
export { type PlanOptions, renderCompaction, renderDelegation, renderFanout } from "./core/report/plan_pretty.ts";
export { renderSawtoothSvg } from "./core/report/sawtooth_svg.ts";
export { renderDiff } from "./core/report/diff_pretty.ts";
export { renderCompatHtml } from "./core/report/html.ts";
export { renderCompatMarkdown } from "./core/report/markdown.ts";
export { type FindingsOptions, renderFindings } from "./core/report/findings_pretty.ts";
export { renderGithub } from "./core/report/github.ts";
export { type AnnotationOptions, toSarif } from "./core/report/sarif.ts";
export type { Palette, PrettyOptions } from "./core/report/text.ts";

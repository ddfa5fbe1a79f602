// Results as text for a terminal, a page or another tool.
import type { Palette, PrettyOptions } from "../core/base/palette.ts";
import type { Report } from "../core/lint/finding.ts";
import type { AgentSpan } from "../core/queries/agents.ts";
import type { Diff } from "../core/queries/compat/diff.ts";
import type { Matrix } from "../core/queries/compat/matrix.ts";
import type { ContextSpan } from "../core/queries/context/context.ts";
import type { Explanation } from "../core/queries/explain.ts";
import type { InventoryChange } from "../core/queries/inventory/changes.ts";
import type { InventorySpan } from "../core/queries/inventory/inventory.ts";
import type { CompactionPlan } from "../core/queries/plan/compaction.ts";
import type { DelegationPlan } from "../core/queries/plan/delegation.ts";
import type { FanoutPlan } from "../core/queries/plan/fanout.ts";
import { renderAgents as coreRenderAgents } from "../core/render/agents_tree.ts";
import type { CompatScopeOptions } from "../core/render/compat_answer.ts";
import { type CompatOptions, renderCompat as coreRenderCompat } from "../core/render/compat_pretty.ts";
import { type ContextPrettyOptions, renderContext as coreRenderContext } from "../core/render/context_pretty.ts";
import { renderDiff as coreRenderDiff } from "../core/render/diff_pretty.ts";
import { renderExplanation as coreRenderExplanation } from "../core/render/explanation.ts";
import { type FindingsOptions, renderFindings as coreRenderFindings } from "../core/render/findings_pretty.ts";
import { renderGithub as coreRenderGithub } from "../core/render/github.ts";
import { renderCompatHtml as coreRenderCompatHtml } from "../core/render/html.ts";
import { type InventoryOptions, renderInventory as coreRenderInventory } from "../core/render/inventory.ts";
import { renderInventoryMarkdown as coreRenderInventoryMarkdown } from "../core/render/inventory_markdown.ts";
import { renderCompatMarkdown as coreRenderCompatMarkdown } from "../core/render/markdown.ts";
import {
  type FanoutSpan,
  type PlanOptions,
  renderCompaction as coreRenderCompaction,
  renderDelegation as coreRenderDelegation,
  renderFanout as coreRenderFanout,
} from "../core/render/plan_pretty.ts";
import { type AnnotationOptions, toSarif as coreToSarif } from "../core/render/sarif.ts";
import { renderSawtoothSvg as coreRenderSawtoothSvg } from "../core/render/sawtooth_svg.ts";
import {
  asBoolean,
  asGiven,
  asList,
  asNumber,
  asOptions,
  asRecord,
  asString,
  type Readers,
  refuse,
  shaped,
} from "./_arguments.ts";
import { asReport } from "./_results.ts";

export type { CompatOptions } from "../core/render/compat_pretty.ts";
export type { ContextPrettyOptions } from "../core/render/context_pretty.ts";
export type { InventoryOptions } from "../core/render/inventory.ts";
export type { PlanOptions } from "../core/render/plan_pretty.ts";
export type { FindingsOptions } from "../core/render/findings_pretty.ts";
export type { AnnotationOptions } from "../core/render/sarif.ts";
export type { Palette, PrettyOptions } from "../core/base/palette.ts";
export type { CompatScopeOptions } from "../core/render/compat_answer.ts";
export type { FanoutSpan } from "../core/render/plan_pretty.ts";

/** One table for every renderer, so that they can share an object of options. */
const OPTIONS: Readers<
  CompatOptions & ContextPrettyOptions & FindingsOptions & AnnotationOptions & PlanOptions & InventoryOptions & {
    spans?: readonly FanoutSpan[];
  }
> = {
  palette: shaped<Palette>("a Palette, with a function for each style", "bold", "dim", "red", "green", "yellow"),
  width: asNumber,
  verbose: asBoolean,
  allReleases: asBoolean,
  cwd: asString,
  home: asString,
  all: asBoolean,
  prefix: asString,
  since: asString,
  changes: (value, name) =>
    asList(value, name, shaped<InventoryChange>("a change from inventoryChanges()", "component", "change", "releases")),
  defaults: (value, name) => asRecord<string | undefined>(value, name, asGiven),
  spans: (value, name) => asList(value, name, shaped<FanoutSpan>("{ from, to, maxAgents }", "from", "to", "maxAgents")),
};

const asMatrix = shaped<Matrix>("the result of compat()", "groups", "releases");
const asCompaction = shaped<CompactionPlan>("the result of planCompaction()", "compactions", "inputs");

/** The result of `resolveAgents` as `muster agents` prints it. */
export function renderAgents(spans: readonly AgentSpan[], options?: PrettyOptions): string {
  return coreRenderAgents(asSpans<AgentSpan>(spans, "resolveAgents", "agents"), asOptions(options, OPTIONS));
}

/** The result of `inventory` as `muster inventory` prints it. */
export function renderInventory(spans: readonly InventorySpan[], options?: InventoryOptions): string {
  return coreRenderInventory(asSpans<InventorySpan>(spans, "inventory", "skills"), asOptions(options, OPTIONS));
}

/** The result of `inventory` as Markdown: the `changes` if they are given, else what the newest release gets. */
export function renderInventoryMarkdown(spans: readonly InventorySpan[], options?: InventoryOptions): string {
  return coreRenderInventoryMarkdown(asSpans<InventorySpan>(spans, "inventory", "skills"), asOptions(options, OPTIONS));
}

/** The result of `explainAgent` as `muster explain` prints it. */
export function renderExplanation(explanation: Explanation, options?: PrettyOptions): string {
  const given = shaped<Explanation>("the result of explainAgent()", "id", "spans")(explanation, "explanation");
  return coreRenderExplanation(given, asOptions(options, OPTIONS));
}

/** The result of `resolveContext` as `muster context` prints it. */
export function renderContext(spans: readonly ContextSpan[], options?: ContextPrettyOptions): string {
  return coreRenderContext(asSpans<ContextSpan>(spans, "resolveContext", "parts"), asOptions(options, OPTIONS));
}

/** The result of `compat` as `muster compat` prints it. */
export function renderCompat(matrix: Matrix, options?: CompatOptions): string {
  return coreRenderCompat(asMatrix(matrix, "matrix"), asOptions(options, OPTIONS));
}

/** The result of `compat` as one HTML page that loads nothing else. */
export function renderCompatHtml(matrix: Matrix): string {
  return coreRenderCompatHtml(asMatrix(matrix, "matrix"));
}

/** The result of `compat` as Markdown, for a README or a pull request. */
export function renderCompatMarkdown(matrix: Matrix, options?: CompatScopeOptions): string {
  return coreRenderCompatMarkdown(asMatrix(matrix, "matrix"), asOptions(options, OPTIONS));
}

/** The result of `diff` as `muster diff` prints it. */
export function renderDiff(diff: Diff, options?: PrettyOptions): string {
  return coreRenderDiff(
    shaped<Diff>("the result of diff()", "changes", "findings")(diff, "diff"),
    asOptions(options, OPTIONS),
  );
}

/** The result of `planCompaction` as `muster plan` prints it. */
export function renderCompaction(plan: CompactionPlan, options?: PlanOptions): string {
  return coreRenderCompaction(asCompaction(plan, "plan"), asOptions(options, OPTIONS));
}

/** The result of `planCompaction` as an SVG chart of the context's size at each turn. */
export function renderSawtoothSvg(plan: CompactionPlan): string {
  return coreRenderSawtoothSvg(asCompaction(plan, "plan"));
}

/** The result of `planDelegation` as `muster plan` prints it. */
export function renderDelegation(plan: DelegationPlan, options?: PlanOptions): string {
  const given = shaped<DelegationPlan>("the result of planDelegation()", "cached", "inputs")(plan, "plan");
  return coreRenderDelegation(given, asOptions(options, OPTIONS));
}

/** The result of `planFanout` as `muster plan` prints it. `spans` adds the answers for other releases. */
export function renderFanout(plan: FanoutPlan, options?: PlanOptions & { spans?: readonly FanoutSpan[] }): string {
  const given = shaped<FanoutPlan>("the result of planFanout()", "limitedBy", "inputs")(plan, "plan");
  return coreRenderFanout(given, asOptions(options, OPTIONS));
}

/** The result of `check` as `muster check` prints it. */
export function renderFindings(report: Report, options?: FindingsOptions): string {
  return coreRenderFindings(asWholeReport(report), asOptions(options, OPTIONS));
}

/** The result of `check` as GitHub Actions workflow commands, which annotate a pull request. */
export function renderGithub(report: Report, options?: AnnotationOptions): string {
  return coreRenderGithub(asReport(report, "report"), asOptions(options, OPTIONS));
}

/** The result of `check` as a SARIF 2.1.0 log, ready for `JSON.stringify`. */
export function toSarif(report: Report, options?: AnnotationOptions): Record<string, unknown> {
  return coreToSarif(asWholeReport(report), asOptions(options, OPTIONS));
}

function asWholeReport(report: unknown): Report {
  return asReport(shaped<Report>("the result of check()", "target")(report, "report"), "report");
}

function asSpans<T>(spans: unknown, maker: string, key: keyof T & string): T[] {
  if (!Array.isArray(spans) || spans.length === 0) refuse("spans", `the result of ${maker}()`, spans);
  return asList(spans, "spans", shaped<T>(`a span of ${maker}()`, key));
}

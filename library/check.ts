// Findings, and how files behave across releases.
import { fix as coreFix, type FixOptions, type FixResult } from "../core/changes/fix.ts";
import {
  type Baseline,
  baselineText as coreBaselineText,
  readBaseline as coreReadBaseline,
  withoutBaseline as coreWithoutBaseline,
} from "../core/lint/baseline.ts";
import { check as coreCheck, type CheckOptions } from "../core/lint/check.ts";
import { fails as coreFails, type Finding, type Report } from "../core/lint/finding.ts";
import type { Planned } from "../core/changes/plan.ts";
import type { RuleInfo } from "../core/lint/rule.ts";
import { RULES as ALL_RULES } from "../core/lint/rules/mod.ts";
import { compat as coreCompat } from "../core/queries/compat/compat.ts";
import { type Diff, diff as coreDiff } from "../core/queries/compat/diff.ts";
import type { Matrix } from "../core/queries/compat/matrix.ts";
import type { Source } from "../core/source/source.ts";
import type { Target } from "../core/tables/releases/target.ts";
import type { GitHistory } from "../core/workspace/history.ts";
import {
  asBoolean,
  asFunction,
  asList,
  asOptions,
  asString,
  asStrings,
  asText,
  isPlain,
  type Readers,
  shaped,
} from "./_arguments.ts";
import { asQuery, asTargetOrQuery, isTarget, TARGET_OPTIONS } from "./_releases.ts";
import { asSource } from "./_sources.ts";
import { asFinding, asReport } from "./_results.ts";

export type { SuppressionOptions } from "../core/lint/suppress.ts";
export type { SEVERITIES } from "../core/lint/rule.ts";
export type { STATES } from "../core/queries/compat/matrix.ts";
export type { CheckOptions } from "../core/lint/check.ts";
export type { Excerpt, Finding, Report } from "../core/lint/finding.ts";
export type { Baseline } from "../core/lint/baseline.ts";
export type { FixOptions, FixResult } from "../core/changes/fix.ts";
export type { RuleInfo, Severity } from "../core/lint/rule.ts";
export type { Change, Diff } from "../core/queries/compat/diff.ts";
export type { Cell, Coverage, Group, Matrix, Outcome, Row, State } from "../core/queries/compat/matrix.ts";

/** Every rule of {@link check}, with its id, its severity, and a bad and a good example. */
export const RULES: readonly RuleInfo[] = ALL_RULES;

/** One table for every function here, so that they can share an object of options. */
const OPTIONS: Readers<FixOptions> = {
  ...TARGET_OPTIONS,
  dir: asString,
  target: asTargetOrQuery,
  history: shaped<GitHistory>("a GitHistory", "holds", "tags", "changedSince", "textsAt"),
  disable: asStrings,
  ignore: asStrings,
  globsFrom: asString,
  isTracked: asFunction,
  partial: asBoolean,
  unsafe: asBoolean,
};

/**
 * Finds what the target's releases lose or misread in the plugins, marketplaces and projects of a source.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 * import { memorySource } from "../mod.ts";
 *
 * const source = memorySource({ ".claude-plugin/plugin.json": '{ "name": "kit", "author": "Us" }' });
 * strictEqual(check(source, ">=2.1.100").findings[0].rule, "plugin-lost");
 * ```
 *
 * @param source The files.
 * @param options Options, or just the target. Default target: the one that the files state, else `latest`.
 * @throws {UsageError} when there is nothing to check, or the target cannot be read.
 */
export function check(source: Source, options?: CheckOptions | Target | string): Report {
  return coreCheck(asSource(source), asCheckOptions(options));
}

/** Applies the safe fixes, or all with `unsafe`, and gives the changed texts with the findings that remain. Writes nothing. */
export function fix(source: Source, options?: FixOptions | Target | string): FixResult & Planned {
  return coreFix(asSource(source), asCheckOptions(options));
}

/** Whether there is an error, or with `strict` a warning: the test by which `muster check` exits with 1. */
export function fails(findings: readonly Finding[] | Report, strict = false): boolean {
  const list = isPlain(findings) && "findings" in findings ? findings.findings : findings;
  return coreFails(asList(list, "findings", asFinding), asBoolean(strict ?? false, "strict"));
}

/** The text of a baseline file that accepts every finding of a report. */
export function baselineText(report: Report): string {
  return coreBaselineText(asReport(report, "report"));
}

/**
 * Reads the text of a baseline file.
 *
 * @throws {UsageError} when it is not one.
 */
export function readBaseline(text: string | Uint8Array): Baseline {
  return coreReadBaseline(asText(text, "text"));
}

/** A report without the findings that a baseline accepts. `baselined` counts them. */
export function withoutBaseline(report: Report, baseline: Baseline): Report {
  const given = asReport(report, "report");
  return coreWithoutBaseline(given, shaped<Baseline>("the result of readBaseline()", "entries")(baseline, "baseline"));
}

/** How each agent, hook and setting behaves on each release, and where all of them work. Default target: every release. */
export function compat(source: Source, options?: CheckOptions | Target | string): Matrix {
  return coreCompat(asSource(source), asCheckOptions(options));
}

/**
 * What changes for these files on moving from one release to another, older or newer.
 *
 * @throws {UsageError} when `from` or `to` is not one release.
 */
export function diff(
  source: Source,
  from: Target | string,
  to: Target | string,
  options?: Omit<CheckOptions, "target">,
): Diff {
  return coreDiff(asSource(source), asQuery(from, "from"), asQuery(to, "to"), asOptions(options, OPTIONS));
}

function asCheckOptions(options: unknown): FixOptions {
  return typeof options === "string" || isTarget(options) ? { target: options } : asOptions(options, OPTIONS);
}
export type { DiscoveryOptions } from "../core/workspace/workspace.ts";
export type { GitOptions } from "../core/workspace/gitignore.ts";

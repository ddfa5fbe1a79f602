import { UsageError } from "../base/errors.ts";
import { once } from "../base/once.ts";
import { Entry } from "../source/entry.ts";
import type { Source } from "../source/source.ts";
import { type Target, targetFrom, type TargetOptions } from "../tables/releases/target.ts";
import type { GitHistory } from "../workspace/history.ts";
import { steadyWorkspace } from "../workspace/steady.ts";
import { type Targets, targetsOf } from "../workspace/targets.ts";
import { compareWithHistory } from "../workspace/unreleased.ts";
import { discover, type DiscoveryOptions, isEmpty, LOOKED_FOR, type Workspace } from "../workspace/workspace.ts";
import { moveToSpec } from "./derived.ts";
import { evaluator, type RawFinding, runsFor } from "./evaluate.ts";
import { RULES } from "./rules/mod.ts";
import { versionUnchanged } from "./rules/plugins/version_unchanged.ts";
import { oncePerSharedFile } from "./shared_folders.ts";
import { type SuppressionOptions, suppressionsOf } from "./suppress.ts";

/** Options for {@link check}. */
export interface CheckOptions extends TargetOptions, SuppressionOptions, DiscoveryOptions {
  /** The folder to check. Default: `/`. */
  readonly dir?: string;
  /** A target or its query. Default: what each plugin states in `muster.yaml` or `engines`, else `latest`. */
  readonly target?: Target | string;
  /** What git knows about the folder. Default: nothing, so no version is compared with its tag. */
  readonly history?: GitHistory;
}

/** What the rules say about a workspace. */
export interface RuleRun {
  readonly workspace: Workspace;
  readonly targets: Targets;
  readonly rawFindings: readonly RawFinding[];
  readonly notes: readonly string[];
}

/** The folder holds nothing that Claude Code reads. */
export class NothingToCheck extends UsageError {}

/** Runs every rule that is not switched off. */
export function runRules(source: Source, options: CheckOptions = {}): RuleRun {
  return ruleRunner(Entry.open(source, options.dir), options)();
}

/**
 * The steps of a run, each remembered until something that it read changes. `beforeHistory` is called by the steps
 * that ask git.
 */
export function ruleRunner(root: Entry, options: CheckOptions, beforeHistory?: () => void): () => RuleRun {
  const given = options.target === undefined ? undefined : targetFrom(options.target, options);
  const step = <T>(compute: () => T): () => T => once(compute).bind(undefined, root);
  const discovery = step(() => {
    const suppressions = suppressionsOf(root, options);
    const isTracked = options.isTracked && ((folder: string) => (beforeHistory?.(), options.isTracked!(folder)));
    return { suppressions, found: discover(root, suppressions.isIgnored, { isTracked, partial: options.partial }) };
  });
  const comparison = step(() => {
    beforeHistory?.();
    const { found, suppressions: { isIgnored, levelOf } } = discovery();
    const isOff = (file: Entry): boolean => levelOf(versionUnchanged.id, file) === "off";
    return options.history && compareWithHistory(found, options.history, { isIgnored, isOff });
  });
  const workspace = steadyWorkspace(root, () => discovery().found, () => comparison()?.unreleased);
  const currentTargets = step(() => targetsOf(workspace, given, options));
  const evaluate = evaluator(workspace, (file) => currentTargets().of(file));

  return () => {
    if (isEmpty(workspace)) throw new NothingToCheck(`nothing to check in ${root.path}: looked for ${LOOKED_FOR}`);
    const [history, targets] = [comparison(), currentTargets()];
    const results = RULES.filter((rule) => runsFor(rule, targets.overall)).map(evaluate);
    const all = results.flatMap(({ findings }) => findings);
    const suppressions = suppressionsOf(root, options);
    const rawFindings = moveToSpec(oncePerSharedFile(all, workspace), workspace).flatMap((raw) => {
      const level = suppressions.isIgnored(raw.file) ? "off" : suppressions.levelOf(raw.rule, raw.file);
      return level === "off" ? [] : level ? { ...raw, severity: level } : raw;
    });
    const notes = [
      ...targets.overall.notes,
      ...new Set([...discovery().suppressions.notes, ...suppressions.notes]),
      ...history?.notes ?? [],
      ...new Set(results.flatMap(({ notes }) => notes)),
    ];
    return { workspace, targets, rawFindings, notes };
  };
}

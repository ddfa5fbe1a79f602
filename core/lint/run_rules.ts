import { UsageError } from "../base/errors.ts";
import { Entry } from "../source/entry.ts";
import type { Source } from "../source/source.ts";
import { type Target, targetFrom, type TargetOptions } from "../tables/releases/target.ts";
import type { GitOptions } from "../workspace/gitignore.ts";
import type { GitHistory } from "../workspace/history.ts";
import { type Targets, targetsOf } from "../workspace/targets.ts";
import { compareWithHistory } from "../workspace/unreleased.ts";
import { discover, isEmpty, LOOKED_FOR, type Workspace } from "../workspace/workspace.ts";
import { moveToSpec } from "./derived.ts";
import { evaluate, type RawFinding, runsFor } from "./evaluate.ts";
import { RULES } from "./rules/mod.ts";
import { versionUnchanged } from "./rules/plugins/version_unchanged.ts";
import { oncePerSharedFile } from "./shared_folders.ts";
import { type SuppressionOptions, suppressionsOf } from "./suppress.ts";

/** Options for {@link check}. */
export interface CheckOptions extends TargetOptions, SuppressionOptions, GitOptions {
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

/** Runs every rule that is not switched off. */
export function runRules(source: Source, options: CheckOptions = {}): RuleRun {
  const given = options.target === undefined ? undefined : targetFrom(options.target, options);
  const root = Entry.open(source, options.dir);
  const suppressions = suppressionsOf(root, options);
  const found = discover(root, suppressions.isIgnored, options);
  if (isEmpty(found)) throw new UsageError(`nothing to check in ${root.path}: looked for ${LOOKED_FOR}`);
  const comparison = options.history && compareWithHistory(found, options.history, {
    isIgnored: suppressions.isIgnored,
    isOff: (file) => suppressions.levelOf(versionUnchanged.id, file) === "off",
  });
  const workspace = { ...found, unreleased: comparison?.unreleased };
  const targets = targetsOf(workspace, given, options);
  const cut = new Set<string>();
  const all = RULES.filter((rule) => runsFor(rule, targets.overall)).flatMap((rule) =>
    evaluate(rule, workspace, targets, cut)
  );
  const rawFindings = moveToSpec(oncePerSharedFile(all, workspace), workspace).flatMap(
    (raw) => {
      const level = suppressions.isIgnored(raw.file) ? "off" : suppressions.levelOf(raw.rule, raw.file);
      return level === "off" ? [] : [{ ...raw, severity: level ?? raw.severity }];
    },
  );
  const notes = [...targets.overall.notes, ...suppressions.notes, ...comparison?.notes ?? [], ...cut];
  return { workspace, targets, rawFindings, notes };
}

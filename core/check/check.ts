import { UsageError } from "../errors.ts";
import { parseTarget, type Target, type TargetOptions } from "../releases/target.ts";
import { agentSubjects } from "../rules/_agents.ts";
import { RULES } from "../rules/mod.ts";
import { Entry } from "../source/entry.ts";
import type { Source } from "../source/source.ts";
import { compareText } from "../values.ts";
import { targetsOf } from "../workspace/targets.ts";
import { discover, isEmpty, LOOKED_FOR } from "../workspace/workspace.ts";
import { evaluate } from "./evaluate.ts";
import type { Report } from "./finding.ts";
import { toFinding } from "./locate.ts";

/** Options for {@link check}. */
export interface CheckOptions extends TargetOptions {
  /** The folder to check. Default: `/`. */
  readonly dir?: string;
  /** A target or its query. Default: what each plugin states in `muster.yaml` or `engines`, else `latest`. */
  readonly target?: Target | string;
}

/**
 * Judges every plugin, marketplace and project below a folder.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 * import { memorySource } from "../../mod.ts";
 *
 * const source = memorySource({ ".claude-plugin/plugin.json": '{ "name": "kit", "author": "Platform team" }' });
 * const [finding] = check(source, { target: ">=2.1.85" }).findings;
 * deepStrictEqual([finding.rule, finding.releases], ["plugin-lost", [{ from: "2.1.85", to: "2.1.325" }]]);
 * ```
 *
 * @throws {UsageError} when there is nothing to check, or the target or a `muster.yaml` cannot be read.
 */
export function check(source: Source, options: CheckOptions = {}): Report {
  const given = typeof options.target === "string" ? parseTarget(options.target, options) : options.target;
  const root = Entry.open(source, options.dir);
  const workspace = discover(root);
  if (isEmpty(workspace)) throw new UsageError(`nothing to check in ${root.path}: looked for ${LOOKED_FOR}`);
  const targets = targetsOf(workspace, given, options);
  const findings = RULES.flatMap((rule) => evaluate(rule, workspace, targets)).map((verdict) =>
    toFinding(verdict, root)
  )
    .sort((a, b) =>
      compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule)
    );
  const { query, from, to, notes } = targets.overall;
  const { plugins, marketplaces, projects } = workspace;
  const agents = new Set(agentSubjects(workspace).map(({ file }) => file)).size;
  const checked = { plugins: plugins.length, marketplaces: marketplaces.length, projects: projects.length, agents };
  return { target: { query, from, to }, findings, checked, notes };
}

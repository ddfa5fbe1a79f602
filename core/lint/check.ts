import { instructionFilesIn } from "../model/instructions/folders.ts";
import type { Source } from "../source/source.ts";
import { agentSubjects } from "../workspace/agents.ts";
import { byPlace, type Report } from "./finding.ts";
import { toFinding } from "./locate.ts";
import { type CheckOptions, type RuleRun, runRules } from "./run_rules.ts";

export type { CheckOptions };

/**
 * Checks every plugin, marketplace and project below a folder.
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
  return reportOf(runRules(source, options));
}

/** What the rules found, as plain data. */
export function reportOf({ workspace, targets, rawFindings, notes }: RuleRun): Report {
  const { root, plugins, marketplaces, projects } = workspace;
  const findings = rawFindings.map((raw) => toFinding(raw, root)).sort(byPlace);
  const { query, from, to, platforms } = targets.overall;
  const [userFolders, managedFolders] = ["user", "managed"].map((wanted) =>
    workspace.configFolders.filter(({ scope }) => scope === wanted).length
  );
  const checked = {
    plugins: plugins.length,
    marketplaces: marketplaces.length,
    projects: projects.length,
    ...userFolders > 0 && { userFolders },
    ...managedFolders > 0 && { managedFolders },
    agents: new Set(agentSubjects(workspace).map(({ file }) => file)).size,
    instructions: workspace.instructionFolders.flatMap(instructionFilesIn).length,
  };
  return { target: { query, from, to, ...platforms && { platforms } }, findings, checked, notes };
}

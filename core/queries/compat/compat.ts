import { isWithin, relative } from "../../base/path.ts";
import { groupBy } from "../../base/values.ts";
import type { RawFinding } from "../../lint/evaluate.ts";
import { toFinding } from "../../lint/locate.ts";
import { type CheckOptions, runRules } from "../../lint/run_rules.ts";
import { credentialsOf, masked } from "../../model/credentials.ts";
import type { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import { acrossMachines, spansOn } from "../../tables/releases/by_platform.ts";
import { holdsOn, machinesOf } from "../../tables/releases/platforms.ts";
import { spans } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import { configFault, statedTarget } from "../../workspace/stated_target.ts";
import { targetsOf } from "../../workspace/targets.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { cellsOf, startedCells } from "./cells.ts";
import { withDiffers } from "./differences.ts";
import type { Group, Matrix, Outcome, Row } from "./matrix.ts";
import { outside } from "./ranges.ts";
import { kindOf, type Subject } from "./subject.ts";
import { subjectsOf } from "./subjects.ts";

/**
 * Says on which releases the files below a folder have no error, and what each release makes of each plugin, agent,
 * hook and setting. Without a target it checks every known release.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 * import { memorySource } from "../../../mod.ts";
 *
 * const source = memorySource({ ".claude-plugin/plugin.json": '{ "name": "kit", "author": "Platform team" }' });
 * const { works, groups } = compat(source, { target: "2.1.300 - 2.1.358" });
 * deepStrictEqual(works, [{ from: "2.1.326", to: "2.1.358" }]);
 * deepStrictEqual(groups[0].rows[0].cells.map(({ status }) => status), ["dropped", "loads"]);
 * ```
 *
 * @throws {UsageError} when there is nothing to check, or the target or a `muster.yaml` cannot be read.
 */
export function compat(source: Source, options: CheckOptions = {}): Matrix {
  const { workspace, targets, rawFindings, notes } = runRules(source, { ...options, target: options.target ?? "*" });
  const { root } = workspace;
  const target = targets.overall;
  const findings = rawFindings.map((raw) => toFinding(raw, root));
  const pathOf = (entry: Entry): string => relative(root.path, entry.path) || ".";

  const rows = [...withFindings(subjectsOf(workspace), rawFindings, pathOf)].flatMap(([subject, own]) => {
    const { name, file, at } = subject;
    const ownTarget = file ? targets.of(file) : target;
    const outcomes = spans(ownTarget, (release) => withoutCredentials(at(release), file));
    const varies = [...outcomes, ...own.map((index) => findings[index])].some(({ platforms }) => platforms);
    const variants = acrossMachines(machinesOf(ownTarget.platforms).slice(0, varies ? undefined : 1), (machine) => [{
      cells: cellsOf(spansOn(outcomes, machine), own.filter((index) => holdsOn(findings[index], machine)), findings),
    }], (answers) => answers.map(({ cells }) => ({ cells: startedCells(cells, ownTarget) }))).map((
      { cells, ...where },
      variant,
    ): Row => (
      {
        ...kindOf(subject),
        name,
        ...file && { file: pathOf(file) },
        ...where,
        ...variant > 0 && { variant },
        differs: false,
        cells,
      }
    ));
    const owner = subject.plugin?.folder ?? (file && ownerOf(file, workspace));
    return withDiffers(variants, findings).map((row) => ({ row, owner }));
  });
  const groups = [...groupBy(rows, ({ owner }) => owner)].map(([owner, members]): Group => {
    const plugin = workspace.plugins.find(({ folder }) => folder === owner);
    const rows = members.map(({ row }) => row);
    return {
      kind: plugin ? "plugin" : owner ? "project" : "other",
      name: plugin?.name ?? (owner ? pathOf(owner.at(".claude")) : "Defaults and other files"),
      works: outside(target.releases, rows.flatMap(({ cells }) => cells).filter(({ state }) => state === "error")),
      rows,
    };
  });

  const { query, releases, platforms } = target;
  const works = outside(releases, errorsIn(rawFindings));
  return {
    query,
    releases,
    works,
    ...platforms && { platforms },
    ...statedCoverage(workspace, target, rawFindings, options),
    groups,
    findings,
    notes,
  };
}

function withoutCredentials(outcome: Outcome, file: Entry | undefined): Outcome {
  if (!file || (outcome.active && !outcome.facts.runs) || credentialsOf(file).length === 0) return outcome;
  const facts = Object.entries(outcome.facts).map(([label, fact]) => [
    label,
    typeof fact === "string" ? masked(fact, file) : fact.map((item) => masked(item, file)),
  ]);
  return { ...outcome, status: masked(outcome.status, file), facts: Object.fromEntries(facts) };
}

function errorsIn(rawFindings: readonly RawFinding[]): RawFinding["releases"] {
  return rawFindings.flatMap(({ severity, releases }) => severity === "error" ? releases : []);
}

/** Gives each finding to the part of its file that it is about, else to the file, which gets a row if it has none. */
function withFindings(
  subjects: readonly Subject[],
  rawFindings: readonly RawFinding[],
  pathOf: (entry: Entry) => string,
): Map<Subject, number[]> {
  const result = new Map(subjects.map((subject) => [subject, [] as number[]]));
  const byFile = groupBy(subjects, ({ file }) => file);
  rawFindings.forEach(({ file, extent: place }, index) => {
    const inFile = byFile.get(file) ?? [];
    let subject = inFile.find(({ extent }) =>
      extent && place && extent.start <= place.start && place.start < extent.end
    ) ??
      inFile.find(({ extent }) => !extent);
    if (!subject) {
      subject = { kind: "file", name: pathOf(file), file, at: () => ({ active: true, status: "present", facts: {} }) };
      byFile.set(file, [...inFile, subject]);
      result.set(subject, []);
    }
    result.get(subject)!.push(index);
  });
  return result;
}

/** The folder of the innermost plugin or project that a file belongs to. */
function ownerOf(file: Entry, { plugins, projects }: Workspace): Entry | undefined {
  for (let folder: Entry | undefined = file; folder; folder = folder.parent) {
    if (projects.includes(folder) && isWithin(folder.at(".claude").path, file.path)) return folder;
    if (plugins.some((plugin) => plugin.folder === folder)) return folder;
  }
}

/** Only when the whole tree has one stated target: several have no single answer. */
function statedCoverage(
  workspace: Workspace,
  target: Target,
  rawFindings: readonly RawFinding[],
  options: CheckOptions,
): Pick<Matrix, "stated"> {
  const folders = [...workspace.specFolders, ...workspace.plugins.map(({ folder }) => folder)];
  const { query, releases: all } = targetsOf(workspace, undefined, options).overall;
  if (!folders.some((folder) => !configFault(folder) && statedTarget(folder, options)?.query === query)) return {};
  const releases = all.filter((version) => target.releases.includes(version));
  const works = outside(releases, errorsIn(rawFindings));
  return releases.length === 0 ? {} : { stated: { query, releases, works, partial: releases.length < all.length } };
}

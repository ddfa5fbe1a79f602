import { displayPath, isWithin, resolve } from "../base/path.ts";
import { groupBy } from "../base/values.ts";
import type { Entry } from "../source/entry.ts";
import { realPath } from "../source/real_path.ts";
import { platformsOfAll } from "../tables/releases/platforms.ts";
import type { TargetOptions } from "../tables/releases/target.ts";
import { judgingFolder, type JudgingOptions } from "../workspace/judging_folder.ts";
import { configFault, targetIn } from "../workspace/stated_target.ts";
import { union } from "../workspace/targets.ts";
import { discover, isEmpty } from "../workspace/workspace.ts";
import { reportOf } from "./check.ts";
import { byPlace, type Report } from "./finding.ts";
import { type CheckOptions, NothingToCheck, type RuleRun } from "./run_rules.ts";

/** A folder to check, for its own sake or for that of some paths in it. */
export interface Scope {
  readonly dir: string;
  /** The files and folders whose findings are wanted. Absent when all are. */
  readonly only?: readonly Entry[];
}

/**
 * The folders to check for some named paths, each once. A folder with nothing of its own to check, such as a plugin's
 * `agents/`, is taken as its files would be. A path that no plugin or project holds is in none of them.
 */
export function scopesOf(paths: readonly Entry[], optionsFor: (path: Entry) => JudgingOptions): Scope[] {
  const groups = groupBy(paths, (path) => {
    const options = optionsFor(path);
    const isWhole = path.isFolder && (configFault(path) || !isEmpty(discover(path, undefined, options)));
    return isWhole ? path : judgingFolder(path, options);
  });
  return [...groups].flatMap(([folder, only]) =>
    folder ? { dir: folder.path, ...!only.includes(folder) && { only } } : []
  );
}

/**
 * Tests whether a scope is about a file, by the name that was given or by another that a link gives it. A finding may
 * sit in a folder, as when that is in the wrong place, and is then about each file in it.
 */
export function isNamedIn({ only }: Pick<Scope, "only">): (file: Entry) => boolean {
  if (!only) return () => true;
  const named = new Set(only.flatMap((path) => [path.path, realPath(path)]));
  const holding = new Set(only.flatMap((path) => [...path.upwards()].map(({ path }) => path)));
  return (file) =>
    holding.has(file.path) ||
    [file, file.at(realPath(file))].some((each) => [...each.upwards()].some(({ path }) => named.has(path)));
}

/** What `run` gives. That there is nothing to check is a mistake only in a folder that was itself named. */
export function unlessEmpty<T>({ only }: Scope, run: () => T): T | undefined {
  try {
    return run();
  } catch (error) {
    if (only && error instanceof NothingToCheck) return undefined;
    throw error;
  }
}

/** A scope with what the rules found in its folder. */
export interface ScopeRun extends Scope {
  readonly run: RuleRun;
  /** The absolute path of each file that the rules have read. */
  readonly read: ReadonlySet<string>;
}

/** One report, with paths from `base`, and those of the `named` paths about which it can say nothing. */
export function jointReport(
  named: readonly Entry[],
  runs: readonly ScopeRun[],
  base: string,
  options: Pick<CheckOptions, "target"> & TargetOptions,
): { report: Report; unread: Entry[] } {
  const parts = runs.map((scope) => {
    const { dir, only, read, run } = scope;
    const isNamed = isNamedIn(scope);
    const rawFindings = run.rawFindings.filter(({ file }) => isNamed(file));
    const { findings, checked, notes } = reportOf({ ...run, rawFindings });
    const { root } = run.workspace;
    const filesOf = (place: Entry): Entry[] =>
      place.isFolder
        ? only!.filter(({ path }) => isWithin(place.path, path)).map(({ path }) => root.at(path))
        : [place];
    const files = only &&
      [...[...read].map((path) => root.at(path)).filter(isNamed), ...rawFindings.flatMap(({ file }) => filesOf(file))];
    return {
      findings: findings.map((finding) => ({ ...finding, file: displayPath(base, resolve(dir, finding.file)) })),
      counts: files ? {} : checked,
      files: files?.map(realPath) ?? [],
      targets: files?.map((file) => run.targets.of(file)) ?? [run.targets.overall],
      notes,
    };
  });

  const files = [...new Set(parts.flatMap(({ files }) => files))];
  const counts = { plugins: 0, marketplaces: 0, projects: 0, agents: 0, instructions: 0 } as Record<string, number>;
  for (const [kind, amount] of parts.flatMap((part) => Object.entries<number>(part.counts))) {
    counts[kind] = (counts[kind] ?? 0) + amount;
  }
  const isWhole = (path: Entry): boolean => runs.some(({ dir, only }) => !only && isWithin(dir, path.path));
  const single = named.filter((path) => !isWhole(path));

  const holdingRead = new Set(files.flatMap((file) => [...named[0].at(file).upwards()].map(({ path }) => path)));

  const targets = parts.flatMap(({ targets }) => targets);
  if (targets.length === 0) targets.push(targetIn([], options.target, options));
  const { query, from, to } = union(targets, options);
  const platforms = platformsOfAll(targets.map(({ platforms }) => platforms));

  // One named folder may lie in another.
  const faults = groupBy(
    parts.flatMap(({ findings }) => findings),
    ({ rule, file, line, column, message, platforms, gitBash }) =>
      JSON.stringify([rule, file, line, column, message, platforms, gitBash]),
  );
  return {
    report: {
      target: { query, from, to, ...platforms && { platforms } },
      findings: [...faults.values()].map(([first]) => first).sort(byPlace),
      checked: { ...counts as Report["checked"], ...single.length > 0 && { files: files.length } },
      notes: [...new Set(parts.flatMap(({ notes }) => notes))],
    },
    unread: single.filter((path) => !holdingRead.has(realPath(path))),
  };
}

// One run of `check` over the paths of a command line.
import os from "node:os";
import { count, displayPath, join, listed, relative, resolve, UsageError } from "../core/base/mod.ts";
import {
  type CheckOptions,
  type Earlier,
  jointReport,
  onlyNew,
  type Report,
  reportOf,
  type RuleRun,
  runRules,
  type Scope,
  scopesOf,
  unlessEmpty,
} from "../core/lint/mod.ts";
import { renderFindings, renderGithub, renderJobSummary, toSarif } from "../core/render/mod.ts";
import { Entry, repositoryOf, type Source } from "../core/source/mod.ts";
import { baselineFilter, type BaselineFlags } from "./check_baseline.ts";
import type { Fixes } from "./check_writes.ts";
import type { TargetFlags } from "./command.ts";
import { absolute, disk, pathInRepository } from "./disk.ts";
import { realPath, Repository } from "./git.ts";
import { targetOptions } from "./installed.ts";
import { addToJobSummary } from "./job_summary.ts";
import { palette, print, printJson, tellNotes } from "./terminal.ts";

/** The flags of `check`, as parsed. */
export interface Flags extends TargetFlags, BaselineFlags {
  readonly format: string;
  readonly strict?: boolean;
  readonly verbose?: boolean;
  readonly fix?: boolean;
  readonly unsafeFixes?: boolean;
  readonly disable?: string[];
  readonly ignore?: string[];
  readonly base?: string;
  readonly since?: string;
  readonly watch?: boolean;
}

/** A report, and the folder from which its paths start. */
export interface Checked {
  readonly report: Report;
  readonly base: string;
}

/** How folders are checked: afresh, or with what an earlier run worked out. */
export interface Checker {
  /** Where the named paths and the folders around them are looked up. */
  readonly source: Source;
  run(options: CheckOptions & { dir: string }): RuleRun;
  /** The absolute path of each file that was read so far. */
  readonly read: ReadonlySet<string>;
  fixed(fixes: Fixes): void;
}

const UNREAD_SHOWN = 3;

/** A source that adds each file that is read to a set. */
export function recordingReads(source: Source, read: Set<string>): Source {
  return {
    stat: (path) => source.stat(path),
    list: (path) => source.list(path),
    read: (path) => (read.add(path), source.read(path)),
  };
}

function freshChecker(): Checker {
  const read = new Set<string>();
  return {
    source: disk,
    read,
    run: (options) => runRules(recordingReads(disk, read), options),
    fixed: (fixes) => fixes.tell(),
  };
}

/** Checks one folder, or else each named path within its plugin or project. Fixes first, if the flags say so. */
export async function checkPaths(paths: readonly string[], flags: Flags, checker = freshChecker()): Promise<Checked> {
  const entries = existing(paths, checker.source);
  const named = entries.length === 1 && entries[0].isFolder ? undefined : entries;
  const base = named ? baseOf(named, flags) : entries[0].path;
  const shared = { ...targetOptions(flags), target: flags.target, disable: flags.disable, ignore: flags.ignore };
  const scopes = await Promise.all((named ? scopesFor(named) : [{ dir: base }]).map(async (scope) => {
    const { dir } = scope;
    const history = historyOf(dir, flags);
    const globsFrom = named && absolute(".");
    return {
      ...scope,
      options: { ...shared, dir, globsFrom, history, isTracked: history?.isTracked, unsafe: flags.unsafeFixes },
      earlier: flags.since === undefined ? undefined : await earlierFiles(dir, flags.since, named && base),
    };
  }));
  const accept = await baselineFilter(flags, base, named);
  if (flags.fix || flags.unsafeFixes) checker.fixed((await import("./check_writes.ts")).fixFiles(scopes, flags.dryRun));

  const runs = scopes.flatMap((scope) =>
    unlessEmpty(scope, () => ({ ...scope, run: checker.run(scope.options), read: checker.read })) ?? []
  );
  const { report: found, unread } = named
    ? jointReport(named, runs, base, shared)
    : { report: reportOf(runs[0].run), unread: [] };
  const report = runs.reduce(
    (report, { earlier, options }) => earlier ? onlyNew(report, earlier, options) : report,
    accept(found),
  );
  return { base, report: { ...report, notes: [...report.notes, ...unreadNote(unread, base)] } };
}

/** Prints a report in the format that the flags ask for. */
export function showReport({ report, base }: Checked, { format, verbose }: Flags): void {
  tellNotes(report.notes);
  if (format === "json") printJson(report);
  else if (format === "sarif") printJson(toSarif(report, { prefix: pathInRepository(base) }));
  else if (format === "pretty") print(renderFindings(report, { palette: palette(), verbose }));
  else {
    const place = { prefix: pathInRepository(base) };
    if (report.findings.length > 0) print(renderGithub(report, place));
    addToJobSummary("muster check", renderJobSummary(report, place));
  }
}

function existing(paths: readonly string[], source: Source): Entry[] {
  const root = Entry.open(source, absolute(paths[0]));
  const missing = paths.filter((path) => !root.at(absolute(path)).stat);
  if (missing.length > 0) throw new UsageError(`there is no file or folder ${listed(missing, "or")}`);
  return [...new Set(paths.map((path) => root.at(absolute(path))))];
}

/** A terminal opens paths from the working folder. GitHub takes them from the repository, wherever Muster runs. */
function baseOf([first]: readonly Entry[], { format }: Flags): string {
  return ["sarif", "github"].includes(format) && repositoryOf(first)?.path || absolute(".");
}

function scopesFor(named: readonly Entry[]): Scope[] {
  const home = absolute(os.homedir());
  const repositories = new Map<Entry | undefined, Repository | undefined>();
  return scopesOf(named, (path) => {
    const root = repositoryOf(path);
    if (root && !repositories.has(root)) repositories.set(root, Repository.around(root.path));
    return { home, isTracked: repositories.get(root)?.isTracked };
  });
}

function unreadNote(unread: readonly Entry[], base: string): string[] {
  if (unread.length === 0) return [];
  const rest = unread.length - UNREAD_SHOWN;
  const names = unread.slice(0, UNREAD_SHOWN).map(({ path }) => displayPath(base, path));
  const them = unread.length === 1 ? "it" : "them";
  return [
    `Skipped ${listed([...names, ...rest > 0 ? [count(rest, "other path")] : []])}: ` +
    `no plugin, project or configuration that is checked loads ${them}.`,
  ];
}

/** `base` is the folder from which the report's paths start, if that is not the checked one. */
async function earlierFiles(folder: string, name: string, base: string | undefined): Promise<Earlier> {
  const { pastOf } = await import("./past_files.ts");
  const { source, moved } = pastOf(folder, name);
  const real = realPath(folder);
  function nameNow(file: string): string {
    const way = relative(real, moved.get(join(real, file)) ?? join(real, file)) || ".";
    return base === undefined ? way : displayPath(base, resolve(folder, way));
  }
  return { name, source, nameNow };
}

function historyOf(folder: string, { base }: Flags): Repository | undefined {
  const repository = Repository.around(folder);
  if (base === undefined) return repository;
  if (!repository) throw new UsageError(`--base needs a git repository, and ${folder} is not in one`);
  repository.compareWith(base);
  return repository;
}

// `check --watch`. It is loaded only with that flag.
import process from "node:process";
import { FSWatcher } from "chokidar";
import { basename, dirname, isWithin, UsageError } from "../core/base/mod.ts";
import { YamlError } from "../core/generate/mod.ts";
import { type LiveCheck, liveCheck, MAX_CHANGES, NothingToCheck } from "../core/lint/mod.ts";
import { Entry, type Source } from "../core/source/mod.ts";
import { searchedBelow } from "../core/workspace/mod.ts";
import { type Checked, type Checker, checkPaths, type Flags, recordingReads, showReport } from "./check_paths.ts";
import type { Fixes } from "./check_writes.ts";
import { absolute, disk } from "./disk.ts";
import { tell, tellError, tellNotes } from "./terminal.ts";

/** A save or a checkout is many changes, which are checked together. The watcher drops repeats within 50 ms. */
const SETTLE_MS = 80;

/** Checks now and after every change, and prints each result that differs from the one before. Ends on Ctrl-C. */
export async function watchPaths(paths: readonly string[], flags: Flags): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let rounds = Promise.resolve();
  const checker = new WatchingChecker(() => {
    clearTimeout(timer);
    timer = setTimeout(() => rounds = rounds.then(attempt).then(show), SETTLE_MS);
  });

  async function attempt(): Promise<Checked | Error> {
    try {
      // Fixing checks everything afresh, so it waits for a finding that it can fix.
      const checked = await checkPaths(paths, { ...flags, fix: false, unsafeFixes: false }, checker);
      const canFix = checked.report.findings.some(({ fix }) => flags.unsafeFixes ? fix : flags.fix && fix === "safe");
      return canFix ? await checkPaths(paths, flags, checker) : checked;
    } catch (error) {
      return error as Error;
    } finally {
      checker.watchWhatWasRead();
    }
  }

  let shown: string | undefined;
  function show(outcome: Checked | Error): void {
    const fixes = checker.takeFixes();
    const text = outcome instanceof Error ? outcome.message : JSON.stringify(outcome);
    if (text === shown && !fixes?.files.length) return;
    if (flags.format === "pretty" && shown !== undefined) process.stdout.isTTY ? console.clear() : tell("");
    shown = text;
    fixes?.tell();
    if (outcome instanceof Error) tellError(outcome);
    else showReport(outcome, flags);
    tell(`Checked at ${new Date().toTimeString().slice(0, 8)}. Watching for changes; Ctrl-C stops.`);
  }

  async function stop(): Promise<void> {
    clearTimeout(timer);
    await checker.close();
  }

  const first = await attempt();
  // No edit mends a mistake in the command line.
  if (first instanceof UsageError && !(first instanceof YamlError || first instanceof NothingToCheck)) {
    await stop();
    throw first;
  }
  checker.watch([...paths, ...flags.baseline === undefined ? [] : [flags.baseline]].map(absolute));
  process.on("SIGINT", () => stop().then(() => process.exit(0)));
  show(first);
}

/** Keeps each checked folder open, and tells it what changes on disk. */
class WatchingChecker implements Checker {
  readonly read = new Set<string>();
  readonly #checks = new Map<string, LiveCheck>();
  readonly #roots = new Set<string>();
  /** Each folder in or below which a rule looked for something. */
  readonly #visited = new Set<string>();
  /** Folders that are not watched, such as `node_modules/`. */
  readonly #skipped = new Set<string>();
  /** The disk as of the last check, to ask what git ignores. */
  #tree?: Entry;
  #fixes?: Fixes;
  /** The changes of which the open checks have not heard yet. */
  readonly #pending: string[] = [];
  readonly #watcher: FSWatcher;

  constructor(private readonly onChange: () => void) {
    // What the first scan finds counts as a change too: it may have changed since the rules read it.
    this.#watcher = new FSWatcher({
      ignorePermissionErrors: true,
      ignored: (path, stats) =>
        basename(path) === ".git" || Boolean(stats?.isDirectory()) && this.#skips(absolute(path)),
    })
      .on("all", (_, path) => this.#changed(absolute(path)))
      // A new executable bit is no change to the library.
      .on("raw", (_, __, details) => {
        const path = absolute((details as { watchedPath: string }).watchedPath);
        if (this.read.has(path)) this.#changed(path);
      })
      .on("error", (error) => tellNotes([`Some changes may go unnoticed: ${(error as Error).message}`]));
  }

  run: Checker["run"] = (options) => {
    const changed = new Set(this.#pending.splice(0));
    if (changed.size > MAX_CHANGES) this.#checks.clear();
    for (const check of this.#checks.values()) changed.forEach((path) => check.changed(path));
    if (!this.#checks.has(options.dir)) this.#checks.set(options.dir, liveCheck(this.#source(), options));
    const check = this.#checks.get(options.dir)!;
    check.historyChanged();
    return check.run();
  };

  fixed(fixes: Fixes): void {
    this.#fixes = fixes;
    this.#pending.push(...fixes.files);
  }

  /** The fixes since the last call. */
  takeFixes(): Fixes | undefined {
    const fixes = this.#fixes;
    this.#fixes = undefined;
    return fixes;
  }

  /** Watches files and folders, unless a watched folder holds them. */
  watch(paths: Iterable<string>): void {
    for (const path of paths) {
      if ([...this.#roots].some((root) => isWithin(root, path))) continue;
      this.#roots.add(path);
      this.#watcher.add(path);
    }
  }

  /** A hook's script may lie in a folder that git ignores, and an imported file outside the checked folder. */
  watchWhatWasRead(): void {
    this.#tree = undefined;
    this.watch([...this.#checks.keys(), ...this.read]);
    for (const folder of this.#skipped) {
      if (this.#visited.has(folder) && this.#skipped.delete(folder)) this.#watcher.add(folder);
    }
  }

  close(): Promise<void> {
    return this.#watcher.close();
  }

  #changed(path: string): void {
    this.#pending.push(path);
    this.onChange();
  }

  #skips(folder: string): boolean {
    if (this.#visited.has(folder)) return false;
    const tree = this.#tree ??= Entry.open(disk, folder);
    const root = [...this.#roots].findLast((root) => isWithin(root, folder));
    if (root === undefined || searchedBelow(tree.at(root))(tree.at(folder))) return false;
    this.#skipped.add(folder);
    return true;
  }

  #source(): Source {
    const visit = (folder: string): void => {
      for (; !this.#visited.has(folder); folder = dirname(folder)) this.#visited.add(folder);
    };
    return {
      ...recordingReads(this.read),
      stat: (path) => (visit(dirname(path)), disk.stat(path)),
      list: (folder) => (visit(folder), disk.list(folder)),
    };
  }
}

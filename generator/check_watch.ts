// `check --watch`. It is loaded only with that flag.
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "../core/base/mod.ts";
import { YamlError } from "../core/generate/mod.ts";
import { type LiveCheck, liveCheck, MAX_CHANGES, NothingToCheck } from "../core/lint/mod.ts";
import { type Checked, type Checker, checkPaths, type Flags, recordingReads, showReport } from "./check_paths.ts";
import type { Fixes } from "./check_writes.ts";
import { absolute } from "./disk.ts";
import { tell, tellError } from "./terminal.ts";
import { WatchedDisk } from "./watched_disk.ts";

const LEAST_POLL_MS = 200;
/** The pause after a look at the disk, in times as long as that took. */
const POLL_PAUSE = 20;
/** A save or a checkout is many changes, which are checked together. */
const SETTLE_MS = 50;

/** Checks now and after every change, and prints each result that differs from the one before. Ends on Ctrl-C. */
export async function watchPaths(paths: readonly string[], flags: Flags): Promise<never> {
  const checker = new WatchingChecker();

  async function attempt(): Promise<Checked | Error> {
    try {
      if (flags.baseline !== undefined) checker.source.stat(absolute(flags.baseline));
      // Fixing checks everything afresh, so it waits for a finding that it can fix.
      const checked = await checkPaths(paths, { ...flags, fix: false, unsafeFixes: false }, checker);
      const canFix = checked.report.findings.some(({ fix }) => flags.unsafeFixes ? fix : flags.fix && fix === "safe");
      return canFix ? await checkPaths(paths, flags, checker) : checked;
    } catch (error) {
      return error as Error;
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

  const first = await attempt();
  // No edit mends a mistake in the command line.
  if (first instanceof UsageError && !(first instanceof YamlError || first instanceof NothingToCheck)) throw first;
  process.on("SIGINT", () => process.exit(0));
  show(first);
  while (true) {
    await checker.nextChange();
    show(await attempt());
  }
}

/** Keeps each checked folder open, and tells it what changes on disk. */
class WatchingChecker implements Checker {
  readonly source = new WatchedDisk();
  readonly read = new Set<string>();
  readonly #checks = new Map<string, LiveCheck>();
  /** The changes of which the open checks have not heard yet. */
  readonly #pending: string[] = [];
  #fixes?: Fixes;

  run: Checker["run"] = (options) => {
    const changed = new Set(this.#pending.splice(0));
    if (changed.size > MAX_CHANGES) this.#checks.clear();
    for (const check of this.#checks.values()) changed.forEach((path) => check.changed(path));
    const check = this.#checks.get(options.dir) ?? liveCheck(recordingReads(this.source, this.read), options);
    this.#checks.set(options.dir, check);
    check.historyChanged();
    return check.run();
  };

  fixed(fixes: Fixes): void {
    this.#fixes = fixes;
    for (const file of fixes.files) this.source.suspect(file);
    this.#look();
  }

  /** The fixes since the last call. */
  takeFixes(): Fixes | undefined {
    const fixes = this.#fixes;
    this.#fixes = undefined;
    return fixes;
  }

  /** Waits until something differs that a check has looked at. */
  async nextChange(): Promise<void> {
    for (let start = performance.now(); !this.#look(); start = performance.now()) {
      await sleep(Math.max(LEAST_POLL_MS, (performance.now() - start) * POLL_PAUSE));
    }
    await sleep(SETTLE_MS);
    this.#look();
  }

  #look(): boolean {
    const changes = this.source.changes();
    for (const path of changes) this.#pending.push(path);
    return changes.length > 0;
  }
}

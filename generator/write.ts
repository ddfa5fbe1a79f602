// The one way in which a command changes a user's files.
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { basename, dirname, join, UsageError } from "../core/base/mod.ts";
import { type FileChange, type Plan, type Planned, statusOf } from "../core/changes/mod.ts";
import { reportPlan } from "../core/render/mod.ts";
import type { Source } from "../core/source/mod.ts";
import { shownPath } from "./disk.ts";
import { realPath } from "./git.ts";
import { hasLock, Locks } from "./lock.ts";
import { planningSource } from "./planning_source.ts";
import { replaceFile, sweepTemporaries } from "./replace_file.ts";
import { palette, print } from "./terminal.ts";
import { naming, WriteError } from "./write_error.ts";

/** Options for {@link withPlan}. */
export interface WriteOptions<P = Planned> {
  /** Only list the files. Nothing is locked. */
  readonly dryRun?: boolean;
  /** Takes each line of the listing. Default: stdout. */
  readonly list?: (line: string) => void;
  /** Whether the plan may be carried out. If not, nothing is written or listed. Default: it may. */
  readonly accepts?: (planned: P) => boolean;
}

/** How often a plan that throws is made again because files changed under it. */
const MAX_RETRIES = 20;

/**
 * Makes a plan from the disk, locks the folders that it writes in, makes its changes in order, and lists its files:
 * after a failure, those that it got through.
 *
 * `makePlan` runs again, under the locks, if anything that it read through `source` has changed by the time they are
 * held. So it must read through nothing else, and print nothing.
 *
 * @returns what `makePlan` gave last.
 * @throws {UsageError} before the first write, when the plan would damage a file.
 * @throws {WriteError} when a file cannot be written, or another program changes it meanwhile.
 */
export function withPlan<P extends Planned>(
  makePlan: (source: Source) => P,
  { dryRun = false, list = print, accepts = () => true }: WriteOptions<P> = {},
): P {
  const locks = new Locks();
  const done: FileChange[] = [];
  try {
    const planned = dryRun ? makePlan(planningSource()) : lockedPlan(makePlan, locks);
    if (!accepts(planned)) return planned;
    const { files, emptyFolders = [] } = planned.plan;
    refuseDamage(files, locks);
    if (!dryRun) new Set(files.map(({ path }) => dirname(realPath(path)))).forEach(sweepTemporaries);
    for (const change of files) {
      locks.renew();
      if (!dryRun && isChange(change)) makeChange(change);
      done.push(change);
    }
    locks.release();
    if (!dryRun) emptyFolders.forEach(removeIfEmpty);
    return planned;
  } finally {
    locks.release();
    for (const line of reportPlan({ files: done }, palette(), shownPath)) list(line);
  }
}

/** Like {@link withPlan}, for a plan that cannot be made again. */
export function carryOut(plan: Plan, options?: WriteOptions): void {
  withPlan(() => ({ plan }), options);
}

/** A plan that is true of the disk, with its folders locked. Most runs meet no other, and plan once. */
function lockedPlan<P extends Planned>(makePlan: (source: Source) => P, locks: Locks): P {
  for (let retries = 0;;) {
    const source = planningSource(() => locks.renew());
    let planned: P;
    try {
      planned = makePlan(source);
    } catch (error) {
      // It may have read some files before another run wrote and some after.
      if (++retries > MAX_RETRIES || source.isCurrent()) throw error;
      continue;
    }
    const folders = (): string[] => foldersToLock(planned.plan);
    if (locks.holdsAny && folders().every((folder) => locks.holds(folder))) return planned;
    locks.acquire(folders);
    if (source.isCurrent() || !locks.holdsAny && ++retries > MAX_RETRIES) return planned;
  }
}

/**
 * The folder of each file that changes, or the nearest that exists. And any above a file of the plan that has a lock:
 * its holder may have just created the folder below, or have been killed.
 */
function foldersToLock({ files }: Plan): string[] {
  const existing = (folder: string): string =>
    fs.existsSync(folder) && fs.statSync(folder).isDirectory() ? folder : existing(dirname(folder));
  const written = files.filter(isChange).map((change) => existing(dirname(placeOf(change))));
  const above = new Set<string>();
  for (const change of files) {
    for (let folder = dirname(placeOf(change)); !above.has(folder); folder = dirname(folder)) above.add(folder);
  }
  return [...new Set([...written, ...[...above].filter(hasLock)])].sort();
}

function isChange(change: FileChange): boolean {
  return statusOf(change) !== "unchanged";
}

/** The real path that a change acts on. Of a link, only the link is removed. */
function placeOf({ path, after }: FileChange): string {
  return after === null ? join(realPath(dirname(path)), basename(path)) : realPath(path);
}

/** Throws if the files are not what the plan read, or if carrying it out would lose some of their content. */
function refuseDamage(files: readonly FileChange[], locks: Locks): void {
  const last = new Map<string, FileChange>();
  const seen = new Set<string>();
  for (const change of files) {
    locks.renew();
    const { path, before, after } = change;
    const other = last.get(placeOf(change));
    if (other && other.path !== path && other.after !== after) {
      throw new UsageError(
        `${shownPath(other.path)} and ${shownPath(path)} are the same file, through a link, and need different ` +
          "contents; nothing was written. Replace the link with a copy.",
      );
    }
    last.set(placeOf(change), change);
    if (seen.has(path) || !isChange(change)) continue;
    seen.add(path);
    requireUnchanged(change);
    // Decoding left U+FFFD for each such byte. A text that is replaced as a whole has none.
    if (before !== null && after?.includes("\uFFFD") && !isUtf8(fs.readFileSync(path))) {
      throw new UsageError(
        `${shownPath(path)} is not UTF-8, so an edit would damage it; nothing was written. Save it as UTF-8.`,
      );
    }
  }
}

/** An editor takes no lock. */
function requireUnchanged({ path, before, after }: FileChange): void {
  const now = naming("read", path, () => fs.existsSync(path) ? fs.readFileSync(path, "utf8") : null);
  if (now === before || now === after) return;
  throw new WriteError(
    `${shownPath(path)} changed after Muster read it, so it is left as it is. Run the command again.`,
  );
}

function makeChange(change: FileChange): void {
  const { path, after, executable } = change;
  requireUnchanged(change);
  if (after === null) naming("remove", path, () => fs.unlinkSync(path));
  else replaceFile(path, after, executable);
}

function removeIfEmpty(folder: string): void {
  naming("remove", folder, () => {
    try {
      if (!fs.lstatSync(folder).isSymbolicLink()) fs.rmdirSync(folder);
    } catch (error) {
      if (!["ENOTEMPTY", "EEXIST", "ENOENT"].includes((error as NodeJS.ErrnoException).code!)) throw error;
    }
  });
}

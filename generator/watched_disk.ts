import fs from "node:fs";
import { dirname, isWithin, join } from "../core/base/mod.ts";
import type { Source, Stat } from "../core/source/mod.ts";
import { disk } from "./disk.ts";

interface Seen {
  stamp: string;
  stat?: Stat;
  names?: readonly string[];
}

/** Text that differs after a path was written, replaced, removed or given other permissions. */
export function stampOf(path: string): string {
  const stamp = (stats?: fs.Stats): string =>
    stats ? `${stats.ino}:${stats.mode} ${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : "absent";
  try {
    const own = fs.lstatSync(path, { throwIfNoEntry: false });
    return own?.isSymbolicLink() ? `${own.ctimeMs}>${stamp(fs.statSync(path))}` : stamp(own);
  } catch (error) {
    return String((error as NodeJS.ErrnoException).code);
  }
}

/** The part of a stamp that stays while a folder only gains or loses files. */
const identityIn = (stamp: string): string => stamp.split(" ")[0];

/**
 * The disk as it was when each path was first asked about, until {@link changes} looks again. It needs no watcher of
 * the system, and so also covers links, network drives and files outside the checked folder.
 */
export class WatchedDisk implements Source {
  readonly #seen = new Map<string, Seen>();

  stat(path: string): Stat | undefined {
    const seen = this.#see(path);
    return "stat" in seen ? seen.stat : seen.stat = disk.stat(path);
  }

  list(path: string): readonly string[] {
    return this.#see(path).names ??= disk.list(path);
  }

  read(path: string): string {
    this.#see(path);
    return disk.read(path);
  }

  /** Takes another's word that a path changed, which a coarse clock may hide. Returns whether that can matter. */
  suspect(path: string): boolean {
    const seen = this.#seen.get(path);
    if (seen?.stat?.kind === "file") seen.stamp = "";
    return seen !== undefined || this.#mattersBelow(dirname(path));
  }

  /** The files and folders that were written, created or removed since the last call. A folder stands for all below it. */
  changes(): string[] {
    const changed = new Set<string>();
    const folders: string[] = [];
    for (const [path, seen] of this.#seen) {
      const stamp = stampOf(path);
      if (stamp === seen.stamp) continue;
      const isFolder = seen.stat?.kind === "directory";
      const isSame = isFolder && identityIn(stamp) === identityIn(seen.stamp);
      seen.stamp = stamp;
      for (const each of isSame && this.#relist(path, seen) || [path]) changed.add(each);
      if (changed.has(path) && seen.stat?.kind !== "file") folders.push(path);
    }
    for (const path of folders.length > 0 ? this.#seen.keys() : changed) {
      if (changed.has(path) || folders.some((folder) => isWithin(folder, path))) this.#seen.delete(path);
    }
    return [...changed];
  }

  /** The paths that a folder gained or lost. `undefined` when it can no longer be listed. */
  #relist(folder: string, seen: Seen): string[] | undefined {
    if (!seen.names) return [];
    const before = new Set(seen.names);
    try {
      seen.names = disk.list(folder);
    } catch {
      return undefined;
    }
    const added = seen.names.filter((name) => !before.delete(name));
    return [...added, ...before].map((name) => join(folder, name));
  }

  /** A file may be reported without the new folders that hold it. Nothing matters in one that is there but never listed. */
  #mattersBelow(folder: string): boolean {
    const seen = this.#seen.get(folder);
    return seen
      ? seen.names !== undefined || !seen.stat
      : dirname(folder) !== folder && this.#mattersBelow(dirname(folder));
  }

  #see(path: string): Seen {
    if (!this.#seen.has(path)) this.#seen.set(path, { stamp: stampOf(path) });
    return this.#seen.get(path)!;
  }
}

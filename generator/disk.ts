import { relative } from "../core/base/mod.ts";
import { Entry, repositoryOf } from "../core/source/mod.ts";
import fs from "node:fs";
import path from "node:path";
import { normalize, UsageError } from "../core/base/mod.ts";
import type { Source, Stat } from "../core/source/mod.ts";
import { hasRunBitInIndex } from "./run_bit.ts";

/** The real file system, as a source. */
export const disk: Source = {
  stat(file) {
    const own = statOrNothing(() => fs.lstatSync(file, { throwIfNoEntry: false }));
    if (!own?.isSymbolicLink()) return own && describe(file, own);
    const followed = statOrNothing(() => fs.statSync(file));
    if (!followed) return { kind: "other", size: 0, executable: false, link: file };
    return Object.assign(describe(file, followed), { link: normalize(fs.realpathSync(file)) });
  },
  list: (folder) => fs.readdirSync(folder),
  read: (file) => fs.readFileSync(file, "utf8"),
};

/** A path from the command line, in the form that the core takes. */
export function absolute(file: string): string {
  return forCore(path.resolve(file));
}

/** A full path of this system in the form that the core takes. */
export function forCore(resolved: string): string {
  const full = resolved.replace(/^\\\\[?.]\\(?=[a-z]:)/i, "");
  // The core would take it for a path on the current drive.
  if (full.startsWith("\\\\")) {
    throw new UsageError(`${full} is a network path. Map the share to a drive letter, and name the folder by that`);
  }
  return normalize(full);
}

/** A path as the person would type it: from the working folder, unless it is far from there. */
export function shownPath(...parts: string[]): string {
  const file = path.resolve(...parts);
  const way = path.relative(".", file);
  return way.startsWith(`..${path.sep}..`) ? file : way || ".";
}

/** A folder from the command line, which must exist. */
export function existingFolder(folder: string): string {
  const kind = disk.stat(absolute(folder))?.kind;
  if (kind === "directory") return absolute(folder);
  throw new UsageError(kind ? `${folder} is not a folder` : `there is no folder ${folder}`);
}

/** A folder from the root of its repository, where GitHub takes paths from. */
export function pathInRepository(folder: string): string {
  const root = repositoryOf(Entry.open(disk, folder));
  return root ? relative(root.path, folder) : "";
}

const LEADS_NOWHERE = new Set(["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"]);

function statOrNothing(stat: () => fs.Stats | undefined): fs.Stats | undefined {
  try {
    return stat();
  } catch (error) {
    if (LEADS_NOWHERE.has((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

function describe(file: string, stats: fs.Stats): Stat {
  const kind = stats.isFile() ? "file" : stats.isDirectory() ? "directory" : "other";
  if (path.sep !== "\\") return { kind, size: stats.size, executable: (stats.mode & 0o111) !== 0 };
  return {
    kind,
    size: stats.size,
    // Git starts only when something asks.
    get executable(): boolean {
      return kind !== "file" || hasRunBitInIndex(file);
    },
  };
}

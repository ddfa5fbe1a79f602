import fs from "node:fs";
import { basename, code, dirname, groupBy, join, normalize, resolve, UsageError } from "../core/base/mod.ts";
import type { Source, Stat } from "../core/source/mod.ts";
import { disk } from "./disk.ts";
import { type PastFile, Repository } from "./git.ts";

const MAX_LINK_HOPS = 40;

/** The files of a repository as they were at a commit. */
export interface Past {
  readonly source: Source;
  /** The present path of each file that has moved since, by its path then. */
  readonly moved: ReadonlyMap<string, string>;
}

/** What `--since` compares with. Files that git ignores, and those outside the repository, count as unchanged. */
export function pastOf(folder: string, ref: string): Past {
  const repository = Repository.around(folder);
  if (!repository) throw new UsageError(`--since needs a git repository, and ${folder} is not in one`);
  const commit = repository.commitOf(ref);
  if (!commit) throw new UsageError(`--since ${code(ref)} is no branch, tag or commit here; fetch it, or name another`);
  const { files, moved } = repository.differingFrom(commit);
  return { source: diskWith(files), moved };
}

/** The disk, with other content at some real paths. `undefined` takes a file away. */
function diskWith(files: ReadonlyMap<string, PastFile | undefined>): Source {
  const present = [...files].flatMap(([path, file]) => file ? upwards(path) : []);
  const namesIn = groupBy(new Set(present), dirname);
  const touched = new Set([...files.keys()].flatMap(upwards));

  function linkAt(path: string): string | undefined {
    if (files.has(path)) return files.get(path)?.isLink ? files.get(path)!.text : undefined;
    return disk.stat(path)?.link ? normalize(fs.readlinkSync(path)) : undefined;
  }

  function follow(path: string, budget = { hops: MAX_LINK_HOPS }): string {
    if (dirname(path) === path) return path;
    const own = join(follow(dirname(path), budget), basename(path));
    const link = linkAt(own);
    return link !== undefined && budget.hops-- > 0 ? follow(resolve(dirname(own), link), budget) : own;
  }

  function list(folder: string): string[] {
    const onDisk = disk.stat(folder)?.kind === "directory" ? disk.list(folder) : [];
    return [...new Set([...onDisk, ...namesIn.get(folder)?.map((path) => basename(path)) ?? []])]
      .filter((name) => !touched.has(join(folder, name)) || statOf(join(folder, name)));
  }

  function statOf(real: string): Stat | undefined {
    const file = files.get(real);
    if (file) return { kind: "file", size: new TextEncoder().encode(file.text).length, executable: file.executable };
    if (namesIn.has(real)) return { kind: "directory", size: 0, executable: true };
    // A folder that holds only new files is new itself.
    return files.has(real) || (touched.has(real) && list(real).length === 0) ? undefined : disk.stat(real);
  }

  return {
    stat(path) {
      const real = follow(path);
      const isLink = real !== join(follow(dirname(path)), basename(path));
      const stat = statOf(real);
      if (!isLink) return stat;
      return stat ? { ...stat, link: real } : { kind: "other", size: 0, executable: false, link: path };
    },
    list: (path) => list(follow(path)),
    read: (path) => files.get(follow(path))?.text ?? disk.read(follow(path)),
  };
}

/** A path and the folders above it, but for the root. */
function upwards(path: string): string[] {
  return dirname(path) === path ? [] : [path, ...upwards(dirname(path))];
}

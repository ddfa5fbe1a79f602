import { basename, code, dirname, join, UsageError } from "../core/base/mod.ts";
import { overlay, type Source } from "../core/source/mod.ts";
import { disk } from "./disk.ts";
import { realPath, Repository } from "./git.ts";

const REGULAR_FILE = /^100/;
const ABSENT = "000000";

/**
 * The disk as it would be with a commit checked out in the repository around `folder`. What git ignores, and what lies
 * outside the repository, is as it is now.
 */
export function sourceAt(folder: string, revision: string): Source {
  const repository = Repository.around(folder);
  if (!repository) throw new UsageError(`--since needs a git repository, and ${folder} is not in one`);
  const commit = repository.ask("rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`);
  if (!commit) {
    throw new UsageError(`--since ${code(revision)} is no branch, tag or commit here; fetch it, or name another`);
  }

  const changed = [
    ...repository.run(["diff", "--raw", "-z", "--no-renames", commit, "--"]).matchAll(/:(\d+) [^\0]+\0([^\0]+)\0/g),
  ];
  const had = (wanted: (mode: string) => boolean): string[] =>
    changed.filter(([, mode]) => wanted(mode)).map(([, , file]) => join(repository.root, file));
  const untracked = repository.run(["ls-files", "-z", "--others", "--exclude-standard"]).split("\0").filter(Boolean);
  const added = new Set([...had((mode) => mode === ABSENT), ...untracked.map((file) => join(repository.root, file))]);
  const files = had((mode) => REGULAR_FILE.test(mode));
  const texts = repository.textsAt(commit, files);

  const withoutAdded: Source = {
    ...disk,
    stat: (file) => added.has(file) ? undefined : disk.stat(file),
    list: (within) => disk.list(within).filter((name) => !added.has(join(within, name))),
  };
  const then = overlay(withoutAdded, new Map(files.map((file, index) => [file, texts[index] ?? ""])));
  // Git knows a file by its real path, and a session may reach it through a link.
  return {
    stat(file) {
      const own = then.stat(join(realPath(dirname(file)), basename(file)));
      return own?.link && own.kind !== "other" && !then.stat(own.link) ? undefined : own;
    },
    list: (within) => then.list(realPath(within)),
    read: (file) => then.read(realPath(file)),
  };
}

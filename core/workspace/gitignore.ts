import { once } from "../base/once.ts";
import { relative } from "../base/path.ts";
import { gitignoreVerdicts } from "../model/instructions/paths.ts";
import type { Entry } from "../source/entry.ts";
import { repositoryOf } from "../source/repository.ts";

/** What git knows beyond the `.gitignore` files. */
export interface GitOptions {
  /** Whether git tracks a file below this absolute path, although a pattern covers it. Default: it does not. */
  readonly isTracked?: (folder: string) => boolean;
}

const verdictsIn = once((folder: Entry) => {
  const files = [...folder.at(".git").isFolder ? [".git/info/exclude"] : [], ".gitignore"];
  const lines = files.flatMap((name) => folder.at(name).text?.split(/\r?\n/) ?? []);
  return lines.length > 0 ? gitignoreVerdicts(lines) : undefined;
});

/** Whether a `.gitignore` covers a path, so that it may exist for others although it does not here. */
export function isGitIgnored(entry: Entry): boolean {
  return isCovered(entry, () => true);
}

/**
 * Tests whether a folder below `root` is one that git ignores and no session reads, such as `.venv/` or `dist/`. Many
 * teams ignore `.claude/`, which loads all the same. A pattern that covers `root` itself does not count, since someone
 * asked for that folder.
 */
export function gitIgnoredBelow(root: Entry, { isTracked }: GitOptions = {}): (folder: Entry) => boolean {
  const above = new Set([...root.upwards()].slice(1));
  const isInRepository = repositoryOf(root) !== undefined;
  const counts = once((holder: Entry) => !above.has(holder) || isInRepository && !verdictOf(holder, root));
  return (folder) =>
    !/(?:^|\/)\.claude(?:-plugin)?(?:\/|$)/.test(`${root.name}/${relative(root.path, folder.path)}`) &&
    isCovered(folder, counts) && !isTracked?.(folder.path);
}

/** The nearest file that says anything about a path decides. */
function isCovered(entry: Entry, counts: (holder: Entry) => boolean): boolean {
  for (const folder of entry.parent?.upwards() ?? []) {
    const verdict = counts(folder) ? verdictOf(folder, entry) : undefined;
    if (verdict !== undefined) return verdict;
    if (folder.at(".git").stat) break;
  }
  return false;
}

function verdictOf(holder: Entry, entry: Entry): boolean | undefined {
  return verdictsIn(holder)?.(relative(holder.path, entry.path) + (entry.isFolder ? "/" : ""));
}

import type { Entry } from "../source/entry.ts";

const NEVER_ENTERED = new Set([".git", "node_modules"]);
// Claude Code's own copies of other trees.
const COPIES = /\/\.claude\/(plugins|worktrees|projects)$/;

/** A folder and those below it, parents first. Links are not followed, and `isIgnored` prunes the search. */
export function* foldersFrom(folder: Entry, isIgnored: (entry: Entry) => boolean = () => false): Generator<Entry> {
  yield folder;
  for (const child of folder.children) {
    if (NEVER_ENTERED.has(child.name) || !child.isFolder || child.stat?.link || COPIES.test(child.path)) continue;
    if (!isIgnored(child)) yield* foldersFrom(child, isIgnored);
  }
}

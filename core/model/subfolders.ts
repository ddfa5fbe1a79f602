import type { Entry } from "../source/entry.ts";

const NEVER_ENTERED = new Set([".git", "node_modules"]);
// Claude Code's own copies of other trees.
const COPIES = /\/\.claude\/(plugins|worktrees|projects)$/;

/** A folder and those below it, parents first. Links are not followed, and `isIgnored` prunes the search. */
export function* foldersFrom(folder: Entry, isIgnored: (entry: Entry) => boolean = () => false): Generator<Entry> {
  yield folder;
  for (const child of folder.children) {
    if (isEntered(child) && !isIgnored(child)) yield* foldersFrom(child, isIgnored);
  }
}

/** Whether a search of the folder above goes into an entry. */
export function isEntered(entry: Entry): boolean {
  return !NEVER_ENTERED.has(entry.name) && entry.isFolder && !entry.stat?.link && !COPIES.test(entry.path);
}

/** A folder as it was at a tag or commit. */
export interface FolderAt {
  /** The folder's absolute path. */
  readonly folder: string;
  /** A commit's id, or a tag as `refs/tags/NAME`. */
  readonly revision: string;
}

/**
 * What git knows about the checked folder. Paths are those of the source. Each question takes a list, so that the
 * cost need not grow with the number of plugins. A method throws a `UsageError` when git gives no answer.
 */
export interface GitHistory {
  /** What to compare with instead of each plugin's tag. `commit` is absent when a shallow clone lacks it. */
  readonly base?: { readonly name: string; readonly commit?: string };
  /** Whether a folder belongs to this repository, not to one nested in it. */
  holds(folder: string): boolean;
  /** Whether the clone lacks older commits, so that a tag may be missing. */
  isShallow(): boolean;
  /** The names of the repository's tags. */
  tags(): readonly string[];
  /** For each, the files that differ today, committed or not, from that folder. `undefined` if it was not there. */
  changedSince(folders: readonly FolderAt[]): (readonly string[] | undefined)[];
  /** The text that each file had at a revision. */
  textsAt(revision: string, files: readonly string[]): (string | undefined)[];
}

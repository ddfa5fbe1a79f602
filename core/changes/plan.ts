import { UsageError } from "../base/errors.ts";
import { isWithin } from "../base/path.ts";
import { groupBy } from "../base/values.ts";
import type { Files } from "../generate/files.ts";
import type { Entry } from "../source/entry.ts";

/** One file that a plan writes, removes or leaves as it is. */
export interface FileChange {
  /** An absolute path in the source. */
  readonly path: string;
  /** The text that the plan read there, or that an earlier change of the same plan leaves. `null`: there is no file. */
  readonly before: string | null;
  /** The new text. `null` removes the file. */
  readonly after: string | null;
  /** Present when the executable bit is to be set or cleared. Otherwise a file keeps its mode. */
  readonly executable?: boolean;
}

/** All that a command changes on disk, as plain data. */
export interface Plan {
  /** To be made in this order, so that a run which stops part-way can be finished. A path may come more than once. */
  readonly files: readonly FileChange[];
  /** Folders to remove afterwards, in this order, if they are empty by then. */
  readonly emptyFolders?: readonly string[];
}

/** A result that comes with the changes which bring it about. */
export interface Planned {
  /** What to write and remove. */
  readonly plan: Plan;
}

/** What a change does to its file. */
export type FileStatus = "created" | "changed" | "unchanged" | "removed";

/** A file, and the text that it is to have. `undefined` removes it. */
export interface FileEdit {
  readonly file: Entry;
  readonly text: string | undefined;
  readonly executable?: boolean;
}

/** The name of the file that holds new text until it is renamed into place. The number is the writer's process id. */
export const TEMPORARY_FILE = /^\.muster-(\d+)\.tmp$/;

/**
 * The plan that makes these edits in order. The removal of a file that is not there is left out.
 *
 * @throws {UsageError} when a path is taken by something that cannot be read as a file.
 */
export function planOf(edits: readonly FileEdit[]): Plan {
  const written = new Map<string, string | null>();
  const files = edits.map(({ file, text: after = null, executable }): FileChange => {
    const before = written.has(file.path) ? written.get(file.path)! : textOf(file);
    written.set(file.path, after);
    const changesMode = executable !== undefined && executable !== (file.stat?.executable ?? false);
    return { path: file.path, before, after, ...changesMode && { executable } };
  });
  return { files: files.filter(({ before, after }) => before !== null || after !== null) };
}

/** The edits that put generated files into a folder. */
export function editsIn(folder: Entry, files: Files): FileEdit[] {
  return Object.entries(files).map(([path, text]) => {
    const file = folder.at(path);
    if (!isWithin(folder.path, file.path)) throw new UsageError(`${path} is outside ${folder.path}`);
    // A checkout with CRLF line endings is not out of date.
    return { file, text: isSameText(file.text, text) ? file.text : text };
  });
}

/** Whether two texts differ in nothing but their line endings. */
export function isSameText(a: string | null | undefined, b: string): boolean {
  return a?.replaceAll("\r\n", "\n") === b.replaceAll("\r\n", "\n");
}

/** What one change does. */
export function statusOf({ before, after, executable }: FileChange): FileStatus {
  if (before === after && executable === undefined) return "unchanged";
  return after === null ? "removed" : before === null ? "created" : "changed";
}

/** What a whole plan does to each file, in the order in which the files reach their final state. */
export function outcomesOf({ files }: Plan): { path: string; status: FileStatus }[] {
  return [...groupBy(files.toReversed(), ({ path }) => path)].reverse()
    .map(([path, changes]) => ({ path, status: statusOf({ ...changes[0], before: changes.at(-1)!.before }) }));
}

/** Whether carrying a plan out would leave every file as it is. */
export function changesNothing({ files }: Plan): boolean {
  return files.every((change) => statusOf(change) === "unchanged");
}

function textOf(file: Entry): string | null {
  if (file.text !== undefined || !file.stat && !file.unreadable.has(file)) return file.text ?? null;
  const reason = file.unreadable.get(file) ?? "something other than a file is there";
  throw new UsageError(`cannot write ${file.path}: ${reason}`);
}

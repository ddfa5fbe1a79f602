import { isUtf16 } from "../../core/syntax/mod.ts";
import { Entry, overlay, realPath, type Source, type Stat } from "../../core/source/mod.ts";
import { isGitIgnored } from "../../core/workspace/mod.ts";
import { WatchedDisk } from "../watched_disk.ts";

export const BYTE_ORDER_MARK = "\uFEFF";

interface OpenFile {
  readonly typed: string;
  /** The path with every link followed. */
  readonly real: string;
  readonly saved?: string;
  readonly isIgnoredByGit: boolean;
}

/** The disk as it would be if the editor saved every open file. */
export class EditedFiles implements Source {
  readonly disk = new WatchedDisk();
  readonly #open = new Map<string, OpenFile>();
  #texts = new Map<string, string>();
  #source: Source = this.disk;

  stat(path: string): Stat | undefined {
    return this.#source.stat(path);
  }

  list(path: string): readonly string[] {
    return this.#source.list(path);
  }

  read(path: string): string {
    // CLAUDE.md is often a link to AGENTS.md, and what is typed in one is in both.
    return this.#texts.get(path) ?? this.#texts.get(realPath(Entry.open(this.disk, path))) ?? this.disk.read(path);
  }

  get openPaths(): string[] {
    return [...this.#open.keys()];
  }

  /** The open files that differ from the disk, except those that git ignores. */
  get unsaved(): string[] {
    return [...this.#open].filter(([, file]) => !file.isIgnoredByGit && textToSave(file) !== file.saved)
      .map(([path]) => path);
  }

  /** Takes a file's text from the editor, or with `undefined` from the disk again. Returns the paths that this changes. */
  set(path: string, typed: string | undefined): string[] {
    const file = this.#open.get(path) ?? this.#describe(path, typed ?? "");
    // The file that was edited last comes last, and wins where two lead to the same one.
    this.#open.delete(path);
    if (typed !== undefined) this.#open.set(path, { ...file, typed });
    this.#overlay();
    return [...new Set([path, file.real])];
  }

  /** Looks at the disk again. Returns the paths that changed there. */
  reload(): string[] {
    const changed = this.disk.changes();
    if (changed.length === 0) return changed;
    for (const [path, { typed }] of this.#open) this.#open.set(path, this.#describe(path, typed));
    this.#overlay();
    return changed;
  }

  #describe(path: string, typed: string): OpenFile {
    const file = Entry.open(this.disk, path);
    return { typed, real: realPath(file), saved: file.text, isIgnoredByGit: isGitIgnored(file) };
  }

  #overlay(): void {
    this.#texts = new Map([...this.#open].flatMap(([path, file]) => [
      [path, textToSave(file)],
      [file.real, textToSave(file)],
    ]));
    this.#source = overlay(this.disk, this.#texts);
  }
}

/** An editor hides a file's encoding and its byte order mark, and keeps both when it saves. Releases differ on them. */
function textToSave({ typed, saved = "" }: OpenFile): string {
  if (isUtf16(saved)) return saved;
  return saved.startsWith(BYTE_ORDER_MARK) && !typed.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK + typed : typed;
}

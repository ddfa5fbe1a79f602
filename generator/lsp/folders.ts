import os from "node:os";
import { isWithin } from "../../core/base/mod.ts";
import type { CheckOptions, RawFinding } from "../../core/lint/mod.ts";
import { Entry } from "../../core/source/mod.ts";
import { judgingFolder, searchedBelow } from "../../core/workspace/mod.ts";
import { absolute } from "../disk.ts";
import { Repository } from "../git.ts";
import { CheckedFolder } from "./checked_folder.ts";
import { EditedFiles } from "./files.ts";

/** The folders that are checked: the editor's own, and for an open file that their checks do not reach, its plugin or project. */
export class Folders {
  readonly files = new EditedFiles();
  #options: CheckOptions = {};
  #roots: readonly string[] = [];
  /** Innermost first. */
  #checked: readonly CheckedFolder[] = [];
  /** By open file and the root that covers it, until files come or go. */
  readonly #judging = new Map<string, string | undefined>();

  get roots(): readonly string[] {
    return this.#roots;
  }

  set roots(paths: readonly string[]) {
    this.#roots = [...new Set(paths)];
  }

  configure(options: CheckOptions): void {
    this.#options = options;
    this.#checked = [];
  }

  /** Takes a file's text from the editor, or with `undefined` from the disk again. */
  edit(path: string, typed: string | undefined): void {
    const [open, unsaved] = [this.files.openPaths.length, this.files.unsaved.sort()];
    const paths = this.files.set(path, typed);
    const isUnsavedChanged = String(unsaved) !== String(this.files.unsaved.sort());
    for (const folder of this.#checked) folder.edited(paths, isUnsavedChanged);
    if (open !== this.files.openPaths.length) this.#judging.clear();
  }

  /** Looks at the disk and at git again. */
  reload(): void {
    const paths = this.files.reload();
    for (const folder of this.#checked) folder.reloaded(paths);
    if (paths.length > 0) this.#judging.clear();
  }

  /** Brings every check up to date. Innermost first. */
  check(): readonly CheckedFolder[] {
    const known = new Map(this.#checked.map((folder) => [folder.path, folder]));
    const open = (path: string): CheckedFolder => known.get(path) ?? new CheckedFolder(path, this.files, this.#options);
    const roots = this.#roots.map(open).sort(innermostFirst);
    const others = new Set(
      this.files.openPaths.flatMap((path) => this.#judgingFolder(path, roots.find((root) => covers(root, path))) ?? []),
    );
    return this.#checked = [...roots, ...[...others].filter((path) => !this.#roots.includes(path)).map(open)]
      .sort(innermostFirst);
  }

  /** The folder whose check speaks for a file, as of the last {@link check}. */
  ownerOf(path: string): CheckedFolder | undefined {
    return this.#checked.find((folder) => covers(folder, path)) ??
      this.#checked.find(({ outcome }) => outcome.findings.some(({ file }) => file.path === path));
  }

  /** By path. Where folders overlap, a file has the findings of one. */
  findings(): Map<string, RawFinding[]> {
    const byPath = new Map<string, RawFinding[]>();
    for (const folder of this.#checked) {
      for (const finding of folder.outcome.findings) {
        if (this.#checked.length > 1 && this.ownerOf(finding.file.path) !== folder) continue;
        for (const path of this.#placesOf(finding.file, folder)) {
          if (!byPath.has(path)) byPath.set(path, []);
          byPath.get(path)!.push(finding);
        }
      }
    }
    return byPath;
  }

  /** No editor opens a folder, so its findings are shown in the open files that it holds, as by `check FILE`. */
  #placesOf({ path, isFolder }: Entry, owner: CheckedFolder): string[] {
    const held = isFolder ? this.files.openPaths.filter((it) => isWithin(path, it) && this.ownerOf(it) === owner) : [];
    return held.length > 0 ? held : [path];
  }

  /** The folder to check for an open file, unless the check of `root` comes upon that. */
  #judgingFolder(path: string, root: CheckedFolder | undefined): string | undefined {
    const key = `${path}\0${root?.path}`;
    if (!this.#judging.has(key)) {
      const isTracked = (folder: string): boolean => Repository.around(folder)?.isTracked(folder) ?? false;
      const options = { home: absolute(os.homedir()), isTracked };
      const folder = judgingFolder(Entry.open(this.files, path), options);
      const isReached = root && folder && searchedBelow(folder.at(root.path), options)(folder);
      this.#judging.set(key, isReached ? undefined : folder?.path);
    }
    return this.#judging.get(key);
  }
}

function innermostFirst(a: CheckedFolder, b: CheckedFolder): number {
  return b.path.length - a.path.length;
}

function covers(folder: CheckedFolder, path: string): boolean {
  return isWithin(folder.path, path) && (folder.outcome.run ?? folder.outcome.specFault) !== undefined;
}

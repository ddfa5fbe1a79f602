import os from "node:os";
import { isWithin } from "../../core/base/mod.ts";
import type { CheckOptions, RawFinding } from "../../core/lint/mod.ts";
import { Entry } from "../../core/source/mod.ts";
import { judgingFolder } from "../../core/workspace/mod.ts";
import { absolute } from "../disk.ts";
import { Repository } from "../git.ts";
import { CheckedFolder } from "./checked_folder.ts";
import { EditedFiles } from "./files.ts";

/** The folders that are checked: the editor's own, and for an open file outside them, its plugin or project. */
export class Folders {
  readonly files = new EditedFiles();
  #options: CheckOptions = {};
  #roots: readonly string[] = [];
  /** Innermost first. */
  #checked: readonly CheckedFolder[] = [];
  /** For open files, until files come or go. */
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
    const roots = this.#roots.map(open);
    const outside = this.files.openPaths.filter((path) => !roots.some((root) => covers(root, path)));
    const others = new Set(outside.flatMap((path) => this.#judgingFolder(path) ?? []));
    return this.#checked = [...roots, ...[...others].filter((path) => !this.#roots.includes(path)).map(open)]
      .sort((a, b) => b.path.length - a.path.length);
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
        const { path } = finding.file;
        if (this.#checked.length > 1 && this.ownerOf(path) !== folder) continue;
        if (!byPath.has(path)) byPath.set(path, []);
        byPath.get(path)!.push(finding);
      }
    }
    return byPath;
  }

  #judgingFolder(path: string): string | undefined {
    if (!this.#judging.has(path)) {
      const isTracked = (folder: string): boolean => Repository.around(folder)?.isTracked(folder) ?? false;
      const options = { home: absolute(os.homedir()), isTracked };
      this.#judging.set(path, judgingFolder(Entry.open(this.files, path), options)?.path);
    }
    return this.#judging.get(path);
  }
}

function covers(folder: CheckedFolder, path: string): boolean {
  return isWithin(folder.path, path) && (folder.outcome.run ?? folder.outcome.specFault) !== undefined;
}

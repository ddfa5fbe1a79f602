import { isWithin, join, relative, resolve } from "../../core/base/mod.ts";
import type { FolderAt, GitHistory } from "../../core/workspace/mod.ts";
import { Repository } from "../git.ts";
import { stampOf } from "../watched_disk.ts";

/** A commit, a tag, a checkout or a fetch writes at least one of these. */
const STATE_FILES = ["HEAD", "index", "logs/HEAD", "packed-refs", "refs/tags", "reftable", "shallow", "info/exclude"];

/** A function that computes once, and then gives the same result or throws the same error. */
export function settled<T>(compute: () => T): () => T {
  let answer: (() => T) | undefined;
  return () => {
    try {
      const value = answer ? answer() : compute();
      answer = () => value;
      return value;
    } catch (error) {
      answer = () => {
        throw error;
      };
      throw error;
    }
  };
}

/** What git says about a folder. Each answer is kept until {@link forget}, so that typing starts no process. */
export class RememberedGit implements GitHistory {
  #repository?: Repository;
  readonly #answers = new Map<string, () => unknown>();
  readonly #compared = new Set<string>();
  #state: readonly (readonly [path: string, stamp: string])[] = [];

  /** `unsaved` gives the files that git would see as changed if the editor saved them. */
  constructor(readonly folder: string, readonly unsaved: () => readonly string[]) {
    this.forget();
  }

  get isInRepository(): boolean {
    return this.#repository !== undefined;
  }

  /** Whether git may answer otherwise now, given what changed in the work tree. */
  isOutdatedBy(changed: readonly string[]): boolean {
    const matters = (path: string): boolean =>
      /\/\.git(ignore|attributes)?$/.test(path) || isWithin(path, this.folder) ||
      [...this.#compared].some((folder) => isWithin(folder, path) || isWithin(path, folder));
    return changed.some(matters) || this.#state.some(([path, stamp]) => stampOf(path) !== stamp);
  }

  forget(): void {
    this.#repository = Repository.around(this.folder);
    this.#answers.clear();
    this.#compared.clear();
    this.#state = [];
  }

  holds(folder: string): boolean {
    return this.#remember(`holds ${folder}`, () => this.#repository!.holds(folder));
  }

  readonly isTracked = (folder: string): boolean =>
    this.isInRepository && this.#remember(`tracked ${folder}`, () => this.#git().isTracked(folder));

  isShallow(): boolean {
    return this.#remember("shallow", () => this.#git().isShallow());
  }

  tags(): readonly string[] {
    const tags = this.#remember("tags", () => this.#git().tags());
    // This is asked next as soon as someone types a version that has no tag.
    this.isShallow();
    return tags;
  }

  textsAt(revision: string, files: readonly string[]): (string | undefined)[] {
    return this.#remember(JSON.stringify([revision, files]), () => this.#git().textsAt(revision, files));
  }

  changedSince(folders: readonly FolderAt[]): (readonly string[] | undefined)[] {
    const keyOf = ({ folder, revision }: FolderAt): string => `changed ${revision} ${folder}`;
    const unknown = folders.filter((each) => !this.#answers.has(keyOf(each)));
    const together = settled(() => this.#git().changedSince(unknown));
    unknown.forEach((each, index) => this.#answers.set(keyOf(each), () => together()[index]));
    return folders.map((each) => {
      this.#compared.add(each.folder);
      const saved = this.#answers.get(keyOf(each))!() as readonly string[] | undefined;
      const typed = this.unsaved().filter((path) => isWithin(each.folder, path));
      return saved && [...new Set([...saved, ...typed.map((path) => relative(each.folder, path))])];
    });
  }

  #remember<T>(question: string, ask: () => T): T {
    if (!this.#answers.has(question)) this.#answers.set(question, settled(ask));
    return this.#answers.get(question)!() as T;
  }

  /** The repository, with its state noted before git is first asked. */
  #git(): Repository {
    const repository = this.#repository!;
    this.#remember("state", () => {
      const paths = repository.ask("rev-parse", ...STATE_FILES.flatMap((name) => ["--git-path", name]))?.split("\n");
      this.#state = (paths ?? [join(repository.root, ".git")]).map((path) => resolve(repository.root, path))
        .map((path) => [path, stampOf(path)]);
    });
    return repository;
  }
}

import { UsageError } from "../base/errors.ts";
import { LIMITS, megabytes } from "../base/limits.ts";
import { dirname, resolve } from "../base/path.ts";
import { compareText } from "../base/values.ts";
import { limitPassed } from "../syntax/limits.ts";
import type { Source, Stat } from "./source.ts";

/** What one run has seen of a source. */
interface Tree {
  readonly source: Source;
  readonly entries: Map<string, Entry>;
  readonly unreadable: Map<Entry, string>;
  listed: number;
  bytesRead: number;
}

/** A relative path that is already in its normal form. */
const PLAIN_PATH = /^\.?\w[\w.-]*(?:\/\.?\w[\w.-]*)*$/;

/**
 * A path in a source, whether or not anything is there. One run has one entry for each path and asks the source
 * about it once, so entries serve as keys for remembered results.
 */
export class Entry {
  readonly #tree: Tree;
  #stat: Stat | undefined | null = null;
  #text: string | undefined | null = null;
  #children: readonly Entry[] | undefined;
  #parent: Entry | undefined | null = null;
  /** In lower case, as some disks ignore case. Set once the folder has been listed. */
  #names: ReadonlySet<string> | undefined;

  readonly name: string;

  private constructor(tree: Tree, readonly path: string) {
    this.name = path.slice(path.lastIndexOf("/") + 1);
    this.#tree = tree;
    tree.entries.set(path, this);
  }

  /** Starts a run over a source. Later changes to the source may go unseen, so open it again after writing. */
  static open(source: Source, path = "/"): Entry {
    return new Entry(
      { source, entries: new Map(), unreadable: new Map(), listed: 0, bytesRead: 0 },
      resolve("/", path),
    );
  }

  get stat(): Stat | undefined {
    if (this.#stat === null) {
      this.#stat = this.#isUnlisted() ? undefined : this.#attempt((source) => source.stat(this.path));
    }
    return this.#stat;
  }

  get isFile(): boolean {
    return this.stat?.kind === "file";
  }

  get isFolder(): boolean {
    return this.stat?.kind === "directory";
  }

  /** `undefined` when this is no file, cannot be read, or is past a limit. */
  get text(): string | undefined {
    if (this.#text === null) this.#text = this.isFile ? this.#read(this.stat!.size) : undefined;
    return this.#text;
  }

  /** Sorted by name. Empty when this is no folder. */
  get children(): readonly Entry[] {
    return this.#children ??= [...this.isFolder && this.#list() || []].sort(compareText).map((name) => {
      const child = this.#child(name);
      child.#parent = this;
      return child;
    });
  }

  /** `undefined` at the root. */
  get parent(): Entry | undefined {
    if (this.#parent !== null) return this.#parent;
    const slash = this.path.lastIndexOf("/");
    // Near the top, a path may be a drive's or a share's.
    const path = slash > 3 ? this.path.slice(0, slash) : dirname(this.path);
    return this.#parent = path === this.path ? undefined : this.#entry(path);
  }

  /** The entries of this run that could not be read so far, each with the reason. */
  get unreadable(): ReadonlyMap<Entry, string> {
    return this.#tree.unreadable;
  }

  /** The entry at a path, absolute or relative to this one. */
  at(path: string): Entry {
    return PLAIN_PATH.test(path) ? this.#child(path) : this.#entry(resolve(this.path, path));
  }

  /** This entry and the folders above it, nearest first. */
  *upwards(): Generator<Entry> {
    yield this;
    if (this.parent) yield* this.parent.upwards();
  }

  /** Whether a listing that is already there shows that nothing is here. Most paths that loaders try are absent. */
  #isUnlisted(): boolean {
    const { parent, name } = this;
    if (!parent || !PLAIN_PATH.test(name)) return false;
    return parent.#names ? !parent.#names.has(name.toLowerCase()) : parent.#isUnlisted();
  }

  #read(size: number): string | undefined {
    if (size > LIMITS.fileBytes) {
      return this.#refuse(`it is over ${megabytes(LIMITS.fileBytes)}, which is Muster's limit`);
    }
    if ((this.#tree.bytesRead += size) > LIMITS.totalBytes) {
      throw this.#tooMuch(`${megabytes(LIMITS.totalBytes)} to read`);
    }
    const text = this.#attempt((source) => source.read(this.path));
    const passed = text && limitPassed(this.name, text);
    return passed ? this.#refuse(passed) : text;
  }

  #list(): readonly string[] | undefined {
    if (this.path.split("/").length > LIMITS.nesting) {
      return this.#refuse(`it is over ${LIMITS.nesting} folders deep, which is Muster's limit`);
    }
    const names = this.#attempt((source) => source.list(this.path));
    if ((this.#tree.listed += names?.length ?? 0) > LIMITS.entries) throw this.#tooMuch(`${LIMITS.entries} files`);
    this.#names = names && new Set(names.map((name) => name.toLowerCase()));
    return names;
  }

  #tooMuch(amount: string): UsageError {
    return new UsageError(
      `there are over ${amount}, which is Muster's limit; it was passed at ${this.path}. ` +
        "Name a smaller folder, or leave some out with --ignore or `ignore` in muster.yaml",
    );
  }

  #refuse(reason: string): undefined {
    this.#tree.unreadable.set(this, reason);
  }

  #child(path: string): Entry {
    return this.#entry(this.path.endsWith("/") ? this.path + path : `${this.path}/${path}`);
  }

  #entry(path: string): Entry {
    return this.#tree.entries.get(path) ?? new Entry(this.#tree, path);
  }

  // One file that cannot be read must not end the run.
  #attempt<T>(access: (source: Source) => T): T | undefined {
    try {
      return access(this.#tree.source);
    } catch (error) {
      return this.#refuse(error instanceof Error ? error.message : String(error));
    }
  }
}

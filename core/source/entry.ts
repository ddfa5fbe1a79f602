import { Dependency, dependOn, isTracking } from "../base/dependencies.ts";
import { UsageError } from "../base/errors.ts";
import { LIMITS, megabytes } from "../base/limits.ts";
import { dirname, isWithin, resolve } from "../base/path.ts";
import { compareText } from "../base/values.ts";
import { limitPassed } from "../syntax/limits.ts";
import type { Source, Stat } from "./source.ts";

/** What one run has seen of a source. */
interface Tree {
  readonly source: Source;
  readonly entries: Map<string, Entry>;
  readonly unreadable: Map<Entry, string>;
  readonly links: Set<Entry>;
  /** Outdated by every change. */
  anything?: Dependency;
  listed: number;
  bytesRead: number;
}

/** What can be read of an entry, and can change apart from the rest. */
type Fact = "stat" | "text" | "children";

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
  #bytesRead = 0;
  #dependencies: { [Name in Fact]?: Dependency } | undefined;

  readonly name: string;

  private constructor(tree: Tree, readonly path: string) {
    this.name = path.slice(path.lastIndexOf("/") + 1);
    this.#tree = tree;
    tree.entries.set(path, this);
  }

  /** Starts a run over a source. Later changes may go unseen: open it again after writing, or `refresh` them. */
  static open(source: Source, path = "/"): Entry {
    return new Entry(
      { source, entries: new Map(), unreadable: new Map(), links: new Set(), listed: 0, bytesRead: 0 },
      resolve("/", path),
    );
  }

  /** A result that is remembered between edits takes a file's size from {@link size}. */
  get stat(): Stat | undefined {
    if (isTracking) this.#dependOn("stat");
    if (this.#stat === null) {
      this.#stat = this.#isUnlisted() ? undefined : this.#attempt((source) => source.stat(this.path));
      if (this.#stat?.link) this.#tree.links.add(this);
    }
    return this.#stat;
  }

  /** In bytes. */
  get size(): number {
    if (isTracking) this.#dependOn("text");
    return this.stat?.size ?? 0;
  }

  get isFile(): boolean {
    return this.stat?.kind === "file";
  }

  get isFolder(): boolean {
    return this.stat?.kind === "directory";
  }

  /** `undefined` when this is no file, cannot be read, or is past a limit. */
  get text(): string | undefined {
    if (isTracking) this.#dependOn("text");
    if (this.#text === null) this.#text = this.isFile ? this.#read(this.stat!.size) : undefined;
    return this.#text;
  }

  /** Sorted by name. Empty when this is no folder. */
  get children(): readonly Entry[] {
    if (isTracking) this.#dependOn("children");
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
    if (isTracking) dependOn(this.#tree.anything ??= new Dependency());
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

  /** Takes in a change to what lies at this path or below it, and outdates the results that read what differs now. */
  refresh(): void {
    const tree = this.#tree;
    // A link that leads nowhere names itself, and any change may have mended it.
    const aliases = [...tree.links].flatMap((entry) => {
      const target = entry.#stat!.link!;
      if (target === entry.path || isWithin(this.path, target)) return entry;
      return isWithin(target, this.path) ? entry.at(`.${this.path.slice(target.length)}`) : [];
    });
    for (const entry of [this, ...aliases]) {
      for (const folder of [...entry.upwards()].slice(1).reverse()) folder.#refreshOutline();
      for (const each of entry.#withKnownBelow()) {
        each.#forgetText();
        each.#refreshOutline();
      }
    }
    // These are tried again if they are still wanted, and reported only then.
    for (const entry of tree.unreadable.keys()) entry.#forgetAll();
    tree.anything?.outdate();
    tree.anything = undefined;
  }

  /** This entry and those that were made below it, parents first. */
  #withKnownBelow(): Entry[] {
    const { source, entries } = this.#tree;
    if (this.#stat?.kind === "file" && this.#attempt(() => source.stat(this.path))?.kind === "file") return [this];
    return [...entries.values()].filter(({ path }) => isWithin(this.path, path))
      .sort((a, b) => a.path.length - b.path.length);
  }

  /** Asks again what is here and what it holds. Typing changes neither, so most results stay. */
  #refreshOutline(): void {
    const [stat, children] = [this.#stat, this.#children];
    this.#forgetOutline();
    if (stat !== null && (["kind", "executable", "link"] as const).some((key) => stat?.[key] !== this.stat?.[key])) {
      this.#outdate("stat");
      this.#forgetText();
    }
    if (children && (children.length !== this.children.length || children.some((it, at) => it !== this.children[at]))) {
      this.#outdate("children");
    }
  }

  #forgetOutline(): void {
    this.#tree.listed -= this.#children?.length ?? 0;
    this.#tree.links.delete(this);
    this.#stat = null;
    this.#children = this.#names = undefined;
  }

  #forgetText(): void {
    this.#tree.bytesRead -= this.#bytesRead;
    this.#bytesRead = 0;
    this.#text = null;
    this.#outdate("text");
  }

  #forgetAll(): void {
    this.#tree.unreadable.delete(this);
    this.#forgetText();
    if (this.#stat?.kind === "file") return;
    this.#forgetOutline();
    this.#outdate("stat");
    this.#outdate("children");
  }

  #dependOn(fact: Fact): void {
    dependOn((this.#dependencies ??= {})[fact] ??= new Dependency());
  }

  #outdate(fact: Fact): void {
    this.#dependencies?.[fact]?.outdate();
    delete this.#dependencies?.[fact];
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
    if (this.#tree.bytesRead + size > LIMITS.totalBytes) throw this.#tooMuch(`${megabytes(LIMITS.totalBytes)} to read`);
    this.#tree.bytesRead += this.#bytesRead = size;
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

import type { Buffer } from "node:buffer";
import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import fs from "node:fs";
import process from "node:process";
import { basename, code, dirname, folded, join, relative, UsageError } from "../core/base/mod.ts";
import type { FolderAt, GitHistory } from "../core/workspace/mod.ts";
import { absolute, disk } from "./disk.ts";

interface GitObject {
  readonly id: string;
  readonly type: string;
  readonly text: string;
}

/** A file as a commit has it. The text of a link is where it leads. */
export interface PastFile {
  readonly text: string;
  readonly executable: boolean;
  readonly isLink: boolean;
}

/** A git work tree. Methods take absolute paths, and each starts a fixed number of processes. */
export class Repository implements GitHistory {
  base?: GitHistory["base"];
  #trackedAnyway?: readonly string[];

  /** Respells a path from the root, once {@link followIndexCase} has been called. */
  #inIndex = (path: string): string => path;

  private constructor(readonly root: string) {}

  /** The repository that holds a folder. Finding it starts no process. */
  static around(folder: string): Repository | undefined {
    for (let above = realPath(folder);; above = dirname(above)) {
      if (disk.stat(join(above, ".git"))) return new Repository(above);
      if (dirname(above) === above) return undefined;
    }
  }

  /** What a command prints. Throws git's own words when it fails. */
  run(args: readonly string[], input?: string): string {
    return this.#output(args, input).toString();
  }

  /** The line that a command prints, or `undefined` when it fails. */
  ask(...args: string[]): string | undefined {
    const { status, stdout } = this.#start(args);
    return status === 0 ? stdout.toString().trim() : undefined;
  }

  /** A file as git names it. */
  pathOf(file: string): string {
    return this.#inIndex(relative(this.root, realPath(file)));
  }

  /** Where git ignores case, names files from now on as its index does, which the disk and the user may not. */
  followIndexCase(): this {
    if (this.ask("config", "--type=bool", "core.ignorecase") !== "true") return this;
    const names = new Map<string, string>();
    for (let path of this.run(["ls-files", "-z"]).split("\0")) {
      for (; path && !names.has(folded(path)); path = path.replace(/\/?[^/]+$/, "")) names.set(folded(path), path);
    }
    this.#inIndex = (path) => names.get(folded(path)) ?? path.replace(/^.+(?=\/)/s, (folder) => this.#inIndex(folder));
    return this;
  }

  /** The commit that a branch, a tag or another name stands for, if any. */
  commitOf(name: string): string | undefined {
    return this.ask("rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`);
  }

  /** What a commit has at each path where the work tree differs from it, and where files have moved since. */
  differingFrom(commit: string): { files: Map<string, PastFile | undefined>; moved: Map<string, string> } {
    const output = this.run(["diff-index", "-z", "--find-renames", "--ignore-submodules", commit]);
    const rows = [...output.matchAll(/:(\d+) \d+ (\w+) \w+ (?:R\d+\0([^\0]+)\0([^\0]+)|\w\0([^\0]+))\0/gy)]
      .map(([, mode, id, from, to, path = from]) => ({ mode, id, path: join(this.root, path), to }));
    const moved = new Map(rows.flatMap(({ path, to }) => to ? [[path, join(this.root, to)] as const] : []));
    const untracked = this.run(["ls-files", "-z", "--others", "--exclude-standard"]).split("\0").filter(Boolean);
    const added = [...untracked.map((path) => join(this.root, path).replace(/\/$/, "")), ...moved.values()];
    const blobs = this.#objects(rows.map(({ id }) => id));
    const then = rows.map(({ mode, path }, index): [string, PastFile | undefined] => [
      path,
      blobs[index] && { text: blobs[index].text, executable: mode === "100755", isLink: mode === "120000" },
    ]);
    return { files: new Map([...added.map((path) => [path, undefined] as const), ...then]), moved };
  }

  /** Makes the commit where HEAD left a branch, tag or commit the base of comparisons. */
  compareWith(name: string): void {
    const tip = this.commitOf(name);
    const commit = tip && this.ask("merge-base", tip, "HEAD");
    if (!commit && !this.isShallow()) {
      const fault = tip ? "shares no history with HEAD" : "is no branch, tag or commit here; fetch it, or name another";
      throw new UsageError(`--base ${code(name)} ${fault}`);
    }
    this.base = { name, commit };
  }

  holds(folder: string): boolean {
    return Repository.around(folder)?.root === this.root;
  }

  /** Whether git tracks a file below a folder although a pattern ignores it. Without a working git, it does not. */
  readonly isTracked = (folder: string): boolean => {
    try {
      this.#trackedAnyway ??= this.run(["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]).split("\0");
    } catch {
      this.#trackedAnyway = [];
    }
    const prefix = `${this.pathOf(folder)}/`;
    return this.#trackedAnyway.some((file) => file.startsWith(prefix));
  };

  isShallow(): boolean {
    return this.run(["rev-parse", "--is-shallow-repository"]).trim() === "true";
  }

  tags(): string[] {
    return this.run(["for-each-ref", "--format=%(refname:strip=2)", "refs/tags"]).split("\n").filter(Boolean);
  }

  /** The files that differ from HEAD or are untracked, as git names them. */
  uncommitted(): string[] {
    return this.run(["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"]).split("\0")
      .filter(Boolean).map((line) => this.#inIndex(line.slice("XY ".length)));
  }

  textsAt(revision: string, files: readonly string[]): (string | undefined)[] {
    return this.#objects(files.map((file) => `${revision}:${this.pathOf(file)}`))
      .map((object) => object?.type === "blob" ? object.text : undefined);
  }

  changedSince(folders: readonly FolderAt[]): (string[] | undefined)[] {
    if (folders.length === 0) return [];
    const paths = folders.map(({ folder }) => this.pathOf(folder));
    const trees = this.#objects(folders.flatMap(({ revision }, i) => [`${revision}:${paths[i]}`, `HEAD:${paths[i]}`]));
    const pairs = folders.map((_, i) => {
      const [then, now] = trees.slice(2 * i, 2 * i + 2);
      return then?.type === "tree" && now?.type === "tree" ? `${then.id} ${now.id}` : undefined;
    });
    const differences = this.#differences(pairs.filter((pair) => pair !== undefined));
    const uncommitted = this.uncommitted();
    const changes = pairs.map((pair, i) => {
      if (!pair) return undefined;
      const prefix = paths[i] && `${paths[i]}/`;
      const committed = differences.get(pair)!;
      const pending = uncommitted.filter((file) => file.startsWith(prefix)).map((file) => file.slice(prefix.length));
      return { prefix, committed, pending };
    });
    // An edit that is not committed yet may undo one that is.
    const today = this.#idsOnDisk(
      changes.flatMap((one) => one?.pending.filter((f) => one.committed.has(f)).map((f) => one.prefix + f) ?? []),
    );
    return changes.map((one) =>
      one &&
      [...new Set([...one.committed.keys(), ...one.pending])].filter((file) =>
        !today.has(one.prefix + file) || today.get(one.prefix + file) !== one.committed.get(file)
      )
    );
  }

  /** For each pair of trees, the files that differ, with the id that each had in the first. */
  #differences(pairs: readonly string[]): Map<string, Map<string, string | undefined>> {
    const output = this.run(["diff-tree", "--stdin", "-r", "-z", "--no-renames"], lines(pairs));
    const differences = new Map(pairs.map((pair) => [pair, new Map<string, string | undefined>()]));
    let files: Map<string, string | undefined> | undefined;
    for (const [, pair, id, file] of output.matchAll(/(\w+ \w+)\n|:\d+ \d+ (\w+) [^\0]+\0([^\0]+)\0/gy)) {
      if (pair) files = differences.get(pair);
      else files!.set(file, /^0+$/.test(id) ? undefined : id);
    }
    return differences;
  }

  /** The id that each file would get, or `undefined` for one that is gone. */
  #idsOnDisk(files: readonly string[]): Map<string, string | undefined> {
    const statOf = (file: string): ReturnType<typeof disk.stat> => disk.stat(join(this.root, file));
    const present = files.filter((file) => statOf(file)?.kind === "file" && !/^"|[\r\n]/.test(file));
    const ids = present.length > 0 ? this.run(["hash-object", "--stdin-paths"], lines(present)).split("\n") : [];
    return new Map<string, string | undefined>([
      ...files.filter((file) => !statOf(file)).map((file) => [file, undefined] as const),
      ...present.map((file, index) => [file, ids[index]] as const),
    ]);
  }

  #objects(names: readonly string[]): (GitObject | undefined)[] {
    // An empty line finds nothing, where a name with a line break would be read as two.
    const output = this.#output(["cat-file", "--batch"], lines(names.map((name) => name.includes("\n") ? "" : name)));
    let position = 0;
    return names.map(() => {
      const end = output.indexOf("\n", position);
      const header = /^([\da-f]+) (\w+) (\d+)$/.exec(output.toString("utf8", position, end));
      position = end + 1;
      if (!header) return undefined;
      const text = output.toString("utf8", position, position += Number(header[3]));
      position++;
      return { id: header[1], type: header[2], text };
    });
  }

  #output(args: readonly string[], input?: string): Buffer {
    const { status, signal, stdout, stderr } = this.#start(args, input);
    if (status === 0) return stdout;
    const words = `${stderr}${stdout}`.trim() || (signal ? `it got ${signal}` : `it exited with ${status}`);
    throw new UsageError(`git ${args[0]} failed: ${words}`);
  }

  #start(args: readonly string[], input?: string): SpawnSyncReturns<Buffer> {
    // Looking must not take the index's lock from under an editor or another git.
    const env = { ...process.env, GIT_OPTIONAL_LOCKS: "0" };
    const result = spawnSync("git", args, { cwd: this.root, env, input, maxBuffer: Infinity });
    if (result.error && typeof result.status !== "number") {
      throw new UsageError(`git did not run (${result.error.message})`);
    }
    return result;
  }
}

/** Follows links as far as the path exists. */
export function realPath(file: string): string {
  return fs.existsSync(file) ? absolute(fs.realpathSync(file)) : join(realPath(dirname(file)), basename(file));
}

function lines(items: readonly string[]): string {
  return items.map((item) => `${item}\n`).join("");
}

import { once } from "../../base/once.ts";
import { extname, isWithin } from "../../base/path.ts";
import { withCommas } from "../../base/text.ts";
import type { Entry } from "../../source/entry.ts";
import { realPath } from "../../source/real_path.ts";
import { globTest } from "../../syntax/glob.ts";
import { withoutBlockComments } from "../../syntax/markdown.ts";
import {
  commentsStripped,
  excludesApply,
  importHops,
  instructionBytes,
  refusedExtensions,
} from "../../tables/gates/instructions.ts";
import type { Release } from "../../tables/releases/release.ts";
import { unreadable } from "../agents/agent.ts";
import { bodyOf, importsOf } from "./imports.ts";
import { limitPassed } from "./limit.ts";
import type { InstructionFile, Instructions, LaterFile, OmittedFile, Trigger } from "./types.ts";

/** A file to load, and how it came to be asked for. */
export interface Wanted extends Pick<InstructionFile, "file" | "kind" | "scope"> {
  /** Set when it waits for a read. */
  readonly trigger?: Trigger;
  readonly importedBy?: Entry;
  readonly extent?: OmittedFile["extent"];
}

/** What decides whether a file may load. */
export interface Bounds {
  /** What a project's files may import from without approval. */
  readonly folder: Entry;
  readonly home?: Entry;
  /** The patterns of `claudeMdExcludes`. */
  readonly excludes?: readonly string[];
}

const uncommented = once((file: Entry) => withoutBlockComments(bodyOf(file)));

const isEverRefused = (extension: string): boolean =>
  refusedExtensions.history.some(({ value }) => value.includes(extension));

/** Gathers instruction files and their imports as one release does: depth first, and each file once. */
export class Loader {
  readonly #files: InstructionFile[] = [];
  readonly #later: LaterFile[] = [];
  readonly #omitted: OmittedFile[] = [];
  readonly #loaded = new Set<string>();

  constructor(readonly bounds: Bounds, readonly release: Release) {}

  /** What has been gathered. A file that loads by one way is not listed as left out by another. */
  get result(): Instructions {
    const omitted = this.#omitted.filter(({ file }) => !this.#loaded.has(realPath(file)));
    return { files: this.#files, later: this.#later, omitted };
  }

  omit(omitted: OmittedFile): void {
    this.#omitted.push(omitted);
  }

  load(wanted: Wanted, hops = 0): void {
    const { file, kind, scope, trigger, importedBy, extent } = wanted;
    if (this.#loaded.has(realPath(file))) return;
    const obstacle = this.#obstacle(wanted, hops);
    if (obstacle) return this.omit({ ...obstacle, file, importedBy, extent });
    this.#loaded.add(realPath(file));
    const body = bodyOf(file);
    const text = uncommented(file) !== body && this.release.read(commentsStripped) ? uncommented(file) : body;
    const loaded = { file, kind, scope, text: text.trim(), ...(importedBy && { importedBy }) };
    if (loaded.text && trigger) this.#later.push({ ...loaded, trigger });
    else if (loaded.text) this.#files.push(loaded);

    // A rule's `paths` hold back only the rule: what it imports arrives with the folder's other files.
    const folder = trigger?.paths && isWithin(trigger.folder.path, this.bounds.folder.path)
      ? undefined
      : trigger?.folder;
    const waits = scope === "user" ? undefined : folder && { folder };
    for (const { fault, ...place } of importsOf(file.at(realPath(file)), this.bounds.home, this.release)) {
      const named = { ...place, importedBy: file };
      if (fault) this.omit({ ...named, ...fault });
      else this.load({ ...named, kind: "import", scope, trigger: waits }, hops + 1);
    }
  }

  #obstacle({ file, kind, scope }: Wanted, hops: number): Pick<OmittedFile, "kind" | "reason"> | undefined {
    const { bounds: { folder, excludes = [] }, release } = this;
    const pattern = scope === "managed" ? undefined : excludes.find((pattern) => globTest(pattern)(file.path));
    if (pattern !== undefined && release.read(excludesApply)) {
      return { kind: "excluded", reason: `it matches ${pattern} in claudeMdExcludes` };
    }
    if (kind === "import" && scope !== "user" && !isWithin(realPath(folder), realPath(file))) {
      return { kind: "external", reason: "it lies outside the working directory, which needs the user's approval" };
    }
    const extension = extname(file.name).slice(1).toLowerCase();
    if (kind === "import" && isEverRefused(extension) && release.read(refusedExtensions).includes(extension)) {
      return { kind: "not-text", reason: `a .${extension} file does not count as text` };
    }
    const hopLimit = limitPassed(hops, importHops, release);
    if (hopLimit) return { kind: "too-deep", reason: `imports are followed for only ${hopLimit} hops` };
    const bytes = limitPassed(file.size, instructionBytes, release);
    if (bytes) return { kind: "too-large", reason: `it is larger than ${withCommas(bytes)} bytes` };
    return file.text === undefined ? { kind: "unreadable", reason: unreadable(file).reason } : undefined;
  }
}

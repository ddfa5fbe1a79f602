import { basename, dirname, join, resolve } from "../base/path.ts";
import type { Source } from "./source.ts";

/** A file of a {@link memorySource}: its text, its text with an executable bit, or a symbolic link. */
export type MemoryFile = string | { readonly text: string; readonly executable?: boolean } | { readonly link: string };

const MAX_LINK_HOPS = 40;

/**
 * A source over a map from path to text. Relative paths lie under `/`.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 *
 * const source = memorySource({ "agents/a.md": "Hello", "agents/b.md": { link: "a.md" } });
 * deepStrictEqual(source.list("/agents"), ["a.md", "b.md"]);
 * deepStrictEqual(source.read("/agents/b.md"), "Hello");
 * ```
 */
export function memorySource(files: Readonly<Record<string, MemoryFile>>): Source {
  const texts = new Map<string, { text: string; executable?: boolean }>();
  const links = new Map<string, string>();
  const folders = new Map<string, Set<string>>([["/", new Set()]]);
  for (const [name, file] of Object.entries(files)) {
    const path = resolve("/", name);
    if (typeof file === "string") texts.set(path, { text: file });
    else if ("link" in file) links.set(path, file.link);
    else texts.set(path, file);
    for (let child = path; dirname(child) !== child; child = dirname(child)) {
      folders.set(dirname(child), (folders.get(dirname(child)) ?? new Set<string>()).add(basename(child)));
    }
  }

  /** The path with every link followed, or `undefined` in a loop. */
  function follow(path: string, budget = { hops: MAX_LINK_HOPS }): string | undefined {
    if (links.size === 0 || dirname(path) === path) return path;
    const parent = follow(dirname(path), budget);
    if (parent === undefined) return undefined;
    const own = join(parent, basename(path));
    const link = links.get(own);
    if (link === undefined) return own;
    return budget.hops-- > 0 ? follow(resolve(parent, link), budget) : undefined;
  }

  return {
    stat(path) {
      const real = follow(path) ?? path;
      const isLink = links.has(join(follow(dirname(path)) ?? "", basename(path)));
      const file = texts.get(real);
      const kind = file ? "file" : folders.has(real) ? "directory" : "other";
      if (kind === "other" && !isLink) return undefined;
      const size = new TextEncoder().encode(file?.text).length;
      return { kind, size, executable: file?.executable ?? false, ...(isLink && { link: real }) };
    },
    list: (path) => [...folders.get(follow(path) ?? path) ?? []],
    read(path) {
      const file = texts.get(follow(path) ?? path);
      if (!file) throw new Error(`no file at ${path}`);
      return file.text;
    },
  };
}

import { basename, dirname } from "../base/path.ts";
import type { Entry } from "./entry.ts";
import type { Source } from "./source.ts";

/** A source as it would be with these texts written, by absolute path. New files bring their folders with them. */
export function overlay(source: Source, texts: ReadonlyMap<string, string>): Source {
  const folders = new Map<string, Set<string>>();
  for (const path of texts.keys()) {
    for (let child = path; dirname(child) !== child; child = dirname(child)) {
      folders.set(dirname(child), (folders.get(dirname(child)) ?? new Set<string>()).add(basename(child)));
    }
  }
  return {
    stat(path) {
      const stat = source.stat(path);
      const text = texts.get(path);
      if (text !== undefined) {
        return { executable: false, ...stat, kind: "file", size: new TextEncoder().encode(text).length };
      }
      return stat ?? (folders.has(path) ? { kind: "directory", size: 0, executable: true } : undefined);
    },
    list(path) {
      const added = folders.get(path);
      return added ? [...new Set([...source.stat(path) ? source.list(path) : [], ...added])] : source.list(path);
    },
    read: (path) => texts.get(path) ?? source.read(path),
  };
}

/** The source that an entry belongs to, read through the entries that exist. */
export function sourceOf(entry: Entry): Source {
  return {
    stat: (path) => entry.at(path).stat,
    list: (path) => entry.at(path).children.map(({ name }) => name),
    read(path) {
      const file = entry.at(path);
      if (file.text === undefined) throw new Error(file.unreadable.get(file));
      return file.text;
    },
  };
}

import { resolve } from "../base/path.ts";
import type { Files } from "../generate/files.ts";
import { overlay } from "../source/overlay.ts";
import type { Source } from "../source/source.ts";

/** A source as it would be with these files written. Their paths are absolute, or relative to `dir`. */
export function withFiles(source: Source, dir: string, files: Files): Source {
  return overlay(source, new Map(Object.entries(files).map(([path, text]) => [resolve("/", dir, path), text])));
}

/**
 * A source that answers each question once. A plan made in several steps then works from one text of each file, and
 * that is the text which it records as `before`.
 */
export function snapshot(source: Source): Source {
  return {
    stat: remembered((path) => source.stat(path)),
    list: remembered((path) => source.list(path)),
    read: remembered((path) => source.read(path)),
  };
}

function remembered<T>(ask: (path: string) => T): (path: string) => T {
  const answers = new Map<string, T>();
  return (path) => {
    if (!answers.has(path)) answers.set(path, ask(path));
    return answers.get(path)!;
  };
}

import type { Source } from "./source.ts";

/** A source in which some existing files have other text. */
export function overlay(source: Source, texts: ReadonlyMap<string, string>): Source {
  return {
    stat: (path) => source.stat(path),
    list: (path) => source.list(path),
    read: (path) => texts.get(path) ?? source.read(path),
  };
}

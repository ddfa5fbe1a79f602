// The reader of a source argument.
import { isRecord } from "../core/base/values.ts";
import type { Source } from "../core/source/source.ts";
import { asText, refuse } from "./_arguments.ts";

export function asSource(value: unknown, name = "source"): Source {
  if (!isRecord(value) || !["stat", "list", "read"].every((method) => typeof value[method] === "function")) {
    refuse(name, "a Source with stat, list and read, such as memorySource(files)", value);
  }
  const source = value as unknown as Source;
  const root = statOfRoot(source);
  if (root instanceof Promise) {
    root.catch(() => {});
    refuse("the result of source.stat()", "returned synchronously", root);
  }
  return {
    stat: (path) => source.stat(path),
    list: (path) => source.list(path),
    read: (path) => asText(source.read(path), "the result of source.read()"),
  };
}

function statOfRoot(source: Source): unknown {
  try {
    return source.stat("/");
  } catch {
    // A source may refuse paths outside its own folder.
    return undefined;
  }
}

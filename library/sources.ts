// Where files come from.
import { resolve } from "../core/base/path.ts";
import { type MemoryFile, memorySource as sourceOver } from "../core/source/memory.ts";
import { overlay as withTexts } from "../core/source/overlay.ts";
import type { Source } from "../core/source/source.ts";
import { asBoolean, asRecord, asString, asText, isBytes, isPlain, refuse, refuseSlips } from "./_arguments.ts";
import { asSource } from "./_sources.ts";

export type { Source, Stat } from "../core/source/source.ts";
export type { MemoryFile } from "../core/source/memory.ts";

/** Values by path, in an object or a Map. A relative path lies under `/`. */
export type ByPath<T> = Readonly<Record<string, T>> | ReadonlyMap<string, T>;

/**
 * A source over files in memory. Bytes are read as UTF-8.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 *
 * const source = memorySource({ "agents/a.md": "Hello", "agents/b.md": { link: "a.md" } });
 * strictEqual(source.read("/agents/b.md"), "Hello");
 * ```
 */
export function memorySource(files: ByPath<MemoryFile | Uint8Array>): Source {
  return sourceOver(asRecord(files, "files", asMemoryFile));
}

/** A source as it would be with these files written. New files bring their folders with them. */
export function overlay(source: Source, texts: ByPath<string | Uint8Array>): Source {
  const below = asSource(source);
  const written = Object.entries(asRecord(texts, "texts", asText));
  return withTexts(below, new Map(written.map(([path, text]) => [resolve("/", path), text])));
}

function asMemoryFile(file: unknown, name: string): MemoryFile {
  if (typeof file === "string" || isBytes(file)) return asText(file, name);
  if (isPlain(file) && "link" in file) return { link: asString(file.link, `${name}.link`) };
  if (!isPlain(file) || !("text" in file)) {
    refuse(name, "a string, a Uint8Array, { text, executable } or { link }", file);
  }
  refuseSlips(file, ["text", "executable"], name);
  return {
    text: asText(file.text, `${name}.text`),
    executable: asBoolean(file.executable ?? false, `${name}.executable`),
  };
}

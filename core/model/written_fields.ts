import { once } from "../base/once.ts";
import type { Extent } from "../base/position.ts";
import type { Entry } from "../source/entry.ts";
import { type FieldLine, findBlock, meantLines } from "../syntax/frontmatter_block.ts";

/** The keys that the author wrote at the top of a file, whether or not any release finds them. */
export const writtenFields: (file: Entry) => readonly FieldLine[] = once((file: Entry) => meantLines(file.text ?? ""));

/** The last line of a file's frontmatter that sets a key. */
export function writtenField(file: Entry, key: string): FieldLine | undefined {
  return writtenFields(file).findLast((field) => field.key === key);
}

/** The key and value on the line that sets a key. */
export function fieldExtent(file: Entry, key: string): Extent | undefined {
  const field = writtenField(file, key);
  return field && { start: field.keyExtent.start, end: field.valueExtent.end };
}

/** A key's line and those that continue it. */
export function fieldSpan(file: Entry, key: string): Extent | undefined {
  const field = writtenField(file, key);
  if (!field) return undefined;
  const next = writtenFields(file).find(({ keyExtent }) => keyExtent.start > field.keyExtent.start);
  return {
    start: field.keyExtent.end,
    end: next?.keyExtent.start ?? findBlock(file.text!)?.end ?? field.valueExtent.end,
  };
}

/** Where an entry of a list field is written, if it is written as it reads. */
export function entryExtent(file: Entry, key: string, entry: string): Extent | undefined {
  const span = fieldSpan(file, key);
  if (!span) return undefined;
  const text = file.text!.slice(span.start, span.end);
  for (let at = text.indexOf(entry, 1); at >= 0; at = text.indexOf(entry, at + 1)) {
    const stands = /[\s,"'[(]/.test(text[at - 1]) && /[\s,"'\]()]/.test(text[at + entry.length] ?? " ");
    if (stands) return { start: span.start + at, end: span.start + at + entry.length };
  }
}

/** The place to point at for an entry: itself, else its key's line. */
export function entryPlace(file: Entry, key: string, entry: string): Extent | undefined {
  return entryExtent(file, key, entry) ?? fieldExtent(file, key);
}

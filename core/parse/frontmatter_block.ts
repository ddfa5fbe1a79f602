import type { Extent } from "./position.ts";

/** The text between a file's `---` fences. `start` and `end` are offsets in the file. */
export interface Block extends Extent {
  readonly text: string;
  /** What follows the closing fence. */
  readonly body: string;
  /** The closing `---` stands inside a line, so the author most likely did not mean it as a fence. */
  readonly closedMidLine: boolean;
}

/** A top-level `key: value` of a block, found by its layout alone, so also in invalid YAML. */
export interface FieldLine {
  readonly key: string;
  readonly keyExtent: Extent;
  /** The rest of the key's line, trimmed. */
  readonly valueExtent: Extent;
}

/** Finds the frontmatter as every release does: it ends at the next `---` anywhere. A byte order mark is passed over. */
export function findBlock(text: string): Block | undefined {
  const start = /^\uFEFF?---\s*\n/.exec(text)?.[0].length;
  const end = start === undefined ? -1 : text.indexOf("---", start);
  if (start === undefined || end < 0) return undefined;
  const inner = text.slice(start, end);
  const closedMidLine = inner.slice(inner.lastIndexOf("\n") + 1).trim() !== "";
  return { start, end, text: inner, body: text.slice(end + 3).trimStart(), closedMidLine };
}

/** The lines of a stretch of a file that start with a key. */
export function fieldLines(text: string, { start, end }: Extent): FieldLine[] {
  return [...text.slice(start, end).matchAll(/^([\w-]+)[ \t]*:[ \t]*(.*)/gm)].map(
    ({ 0: line, 1: key, 2: value, index }) => {
      const valueStart = start + index + line.length - value.length;
      return {
        key,
        keyExtent: { start: start + index, end: start + index + key.length },
        valueExtent: { start: valueStart, end: valueStart + value.trimEnd().length },
      };
    },
  );
}

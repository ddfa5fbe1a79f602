import type { Extent } from "../base/position.ts";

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

const HEAD_LINES = 40;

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

/** The fields that the author of a file wrote, even where a release finds no frontmatter or cuts it short. */
export function meantLines(text: string): FieldLine[] {
  const block = findBlock(text);
  if (block && !block.closedMidLine) return fieldLines(text, block);
  if (block) {
    const fence = text.slice(block.end).search(/\n---/);
    return fieldLines(text, { start: block.start, end: fence < 0 ? block.end : block.end + fence });
  }
  // Without a block, keys count only behind a fence that comes before any prose: a README may show an example.
  const start = /^\uFEFF?(?:\s|<!--.*?-->|# .*\n|```\w*\r?\n(?=---))*-{3,}\s*\n/.exec(text)?.[0].length ?? 0;
  const head = text.slice(start).split("\n", HEAD_LINES).join("\n").split(/\n-{3,}/, 1)[0];
  const fields = fieldLines(text, { start, end: start + head.length });
  return fields[0]?.keyExtent.start === start && fields.some(({ key }) => key === "name" || key === "description")
    ? fields
    : [];
}

import { applyEdits, replace } from "../../base/edit.ts";
import { UsageError } from "../../base/errors.ts";
import { type Extent, positionAt } from "../../base/position.ts";
import { hashOf } from "../../generate/lock.ts";

/** A plugin's marked part of an instruction file, markers included. */
export interface Block extends Extent {
  /** Its words are not those that were written. */
  readonly edited: boolean;
}

const MARKER = /(?<=^\uFEFF?[ \t]*)<!-- muster:(begin|end) ([^\s:]+)(.*?)-->/gm;

/** Finds a plugin's block. Throws a `UsageError` when its markers do not pair up. `file` is for that message. */
export function findBlock(file: string, text: string, plugin: string): Block | undefined {
  const markers = [...text.matchAll(MARKER)];
  const own = markers.filter((marker) => marker[2] === plugin);
  if (own.length === 0) return undefined;
  const [begin, end] = own;
  if (own.length !== 2 || begin[1] !== "begin" || end[1] !== "end" || markers[markers.indexOf(begin) + 1] !== end) {
    throw new UsageError(
      `${file}:${positionAt(text, own.at(-1)!.index).line}: the markers of ${plugin} are damaged. There must be one ` +
        `"muster:begin ${plugin}" and then one "muster:end ${plugin}". Repair them, or delete the block`,
    );
  }
  const body = text.slice(begin.index + begin[0].length, end.index);
  return { start: begin.index, end: end.index + end[0].length, edited: !begin[3].includes(checksum(body)) };
}

/** Puts a block in the place of `old`, or at the end. */
export function withBlock(text: string, old: Block | undefined, plugin: string, body: string): string {
  const block =
    `<!-- muster:begin ${plugin} ${checksum(body)} (edit the plugin's delegation.md, then run muster apply) -->` +
    `\n\n${body}\n\n<!-- muster:end ${plugin} -->`;
  if (old) {
    const lineEnd = /\r?\n/.exec(text.slice(old.start))?.[0] ?? "\n";
    return text.slice(0, old.start) + block.replaceAll("\n", lineEnd) + text.slice(old.end);
  }
  if (/^\uFEFF?$/.test(text)) return `${text}${block}\n`;
  // Ahead of the last line end, so that the file keeps its ending and the way back needs no record.
  const end = text.search(/(?:\r?\n)?$/);
  return applyEdits(text, [replace({ start: end, end }, `\n\n${block}`)]);
}

/** Takes a block out, with the line ends that {@link withBlock} added. */
export function withoutBlock(text: string, { start, end }: Block): string {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (/^\uFEFF?$/.test(before)) return before + after.replace(/^(?:\r?\n){1,2}/, "");
  const trimmed = before.replace(/(?:\r?\n){2}$/, "");
  return trimmed + (trimmed === before ? after.replace(/^\r?\n/, "") : after);
}

// Over letters and digits only, so that a Markdown formatter's work is no edit.
function checksum(body: string): string {
  return hashOf(body.replace(/[^\p{L}\p{N}]/gu, "")).slice(-8);
}

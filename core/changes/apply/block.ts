import { applyEdits, replace } from "../../base/edit.ts";
import { UsageError } from "../../base/errors.ts";
import { type Extent, positionAt } from "../../base/position.ts";
import { hashOf } from "../../generate/lock.ts";

/** A plugin's marked part of an instruction file, markers included. */
export interface Block extends Extent {
  /** What stands between the markers. */
  readonly body: string;
  /** What stands inside them, after the plugin's name. */
  readonly label: string;
}

const MARKER = /(?<=^\uFEFF?[ \t]*)<!-- muster:(begin|end) ([^\s:]+)(.*?)-->/gm;
const ADVICE = "(edit the plugin's delegation.md, then run muster apply)";
const CHECKSUMS = /^(\w{8})(?:-(\w{8}))?(?: \(edit the plugin's delegation\.md, then run muster apply\))?$/;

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
  return { start: begin.index, end: end.index + end[0].length, body, label: `${begin[3]}${end[3]}`.trim() };
}

/** Puts a block in the place of `old`, or at the end. */
export function withBlock(text: string, old: Block | undefined, plugin: string, body: string): string {
  const block = `<!-- muster:begin ${plugin} ${wordChecksum(body)}-${checksum(content(body))} ${ADVICE} -->` +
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

/** Whether a block says this, in whatever layout a Markdown formatter gave it. */
export function says(block: Block, body: string): boolean {
  return content(block.body) === content(body);
}

/**
 * Whether a person changed a block. One of Muster 0.1.0 has a checksum over letters and digits only, so its other
 * characters are compared with the body that it would have today, if that has the same words.
 */
export function isEdited(block: Block, current?: () => string | undefined): boolean {
  const [, words, all] = CHECKSUMS.exec(block.label) ?? [];
  if (words !== wordChecksum(block.body)) return true;
  if (all) return all !== checksum(content(block.body));
  const body = current?.();
  return body !== undefined && wordChecksum(body) === words && !says(block, body);
}

/** A text without what formatters change: white space, bullets, escapes, the sign of emphasis and the width of rules. */
function content(body: string): string {
  return body.replace(/^[ \t]*[*+](?=[ \t])/gm, "-").replace(/\\(?=[!-/:-@[-`{-~])/g, "").replaceAll("_", "*")
    .replace(/^[ \t]*\*{3,}[ \t]*$/gm, "-").replace(/\s/g, "").replace(/-+/g, "-");
}

// Still written, so that a teammate's older Muster takes the block for its own.
function wordChecksum(body: string): string {
  return checksum(body.replace(/[^\p{L}\p{N}]/gu, ""));
}

function checksum(text: string): string {
  return hashOf(text).slice(-8);
}

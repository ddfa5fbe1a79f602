/** A line of a report as hashes: of the whole line, then the width of its pieces, then of each piece. */
export type LinePrint = readonly [whole: number, width: number, ...pieces: number[]];

/** Shorter lines, such as bullets and fences, would match by chance. */
const SHORTEST_LINE = 12;

/**
 * A line is cut into pieces of the widest of these that fits. A few fixed widths keep the search linear however alike
 * the lines are, which looking lines up by their first characters would not.
 */
const PIECE_WIDTHS = [48, 24, SHORTEST_LINE];

/** Of a longer text, only this many characters at each end are looked at. A model cannot write so much in one call. */
export const SEARCHED_AT_EACH_END = 500_000;

const MARKS = /[\s\\>*+\-•・#`|]+/g;
const LIST_NUMBER = /^(?:[\s>*+-]*(?:\d{1,6}\\?[.)]|\[[ x]\])\s){1,4}/;

const HASH_BASE = 0x01000193;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", quot: '"', apos: "'", "#39": "'", "#x27": "'" };

/** The hashes of a text's distinct lines. */
export function lineHashes(text: string): number[] {
  return countedLines(text).map((line) => hashText(line));
}

/** What is needed to find a text's distinct lines again, wherever they are broken. */
export function linePrints(text: string): LinePrint[] {
  return countedLines(text).map((line) => {
    const width = PIECE_WIDTHS.find((width) => width <= line.length)!;
    const print: [number, number, ...number[]] = [hashText(line), width];
    for (let start = 0; start < line.length; start += width) {
      const from = Math.min(start, line.length - width);
      print.push(hashText(line.slice(from, from + width)));
    }
    return print;
  });
}

/** Those of the lines whose every piece is in the text. Passes over the text once for each width. */
export function linesFoundIn(text: string, lines: readonly LinePrint[]): Set<LinePrint> {
  // Wrapping can split an entity.
  const bare = decodeEntities(bareLines(text).join("")).replace(MARKS, "");
  const found = new Set<LinePrint>();
  for (const width of PIECE_WIDTHS) {
    const sought = lines.filter((line) => line[1] === width);
    const missing = new Set<number>();
    for (const line of sought) for (const piece of line.slice(2)) missing.add(piece);
    strikeOut(missing, bare, width);
    for (const line of sought) if (!line.slice(2).some((piece) => missing.has(piece))) found.add(line);
  }
  return found;
}

/** A 32-bit polynomial hash. Loading `node:crypto` would cost more than a whole decision. */
export function hashText(text: string, base: number = HASH_BASE): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, base) + text.charCodeAt(i)) | 0;
  return hash;
}

/** Removes from `hashes` that of every run of `width` characters in the text. */
function strikeOut(hashes: Set<number>, text: string, width: number): void {
  let leavingWeight = 1;
  for (let i = 0; i < width; i++) leavingWeight = Math.imul(leavingWeight, HASH_BASE);
  let hash = 0;
  for (let i = 0; i < text.length && hashes.size > 0; i++) {
    const leaving = i < width ? 0 : Math.imul(text.charCodeAt(i - width), leavingWeight);
    hash = (Math.imul(hash, HASH_BASE) + text.charCodeAt(i) - leaving) | 0;
    if (i >= width - 1) hashes.delete(hash);
  }
}

function countedLines(text: string): string[] {
  return [...new Set(bareLines(text).filter((line) => line.length >= SHORTEST_LINE))];
}

/** Lines without what pasting changes: entities, white space, backslashes, and the marks of quotes and lists. */
function bareLines(text: string): string[] {
  return decodeEntities(bounded(text)).split(/\r\n?|\n/).map((line) =>
    line.replace(LIST_NUMBER, "").replace(MARKS, "")
  );
}

function bounded(text: string): string {
  if (text.length <= 2 * SEARCHED_AT_EACH_END) return text;
  return `${text.slice(0, SEARCHED_AT_EACH_END)}\n${text.slice(-SEARCHED_AT_EACH_END)}`;
}

/** Also where they are escaped twice, as in a background report that had entities of its own. */
function decodeEntities(text: string): string {
  return text.replace(/&(?:amp;)*(?:(lt|gt|quot|apos|#39|#x27);)?/g, (_, name?: string) => name ? ENTITIES[name] : "&");
}

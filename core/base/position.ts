/** A stretch of a file's text, as offsets in UTF-16 code units. `end` is not included. */
export interface Extent {
  readonly start: number;
  readonly end: number;
}

/** A place in a file, both counted from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Where the lines of the last text start, since the findings of one file come in a row. */
let indexed = { text: "", starts: [0] };

/** The line and column of an offset. */
export function positionAt(text: string, offset: number): Position {
  if (indexed.text !== text) {
    indexed = { text, starts: [0] };
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) indexed.starts.push(end + 1);
  }
  const { starts } = indexed;
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (starts[middle] <= offset) low = middle;
    else high = middle;
  }
  return { line: low + 1, column: offset - starts[low] + 1 };
}

/** The line that holds an offset, without its line end. */
export function lineAt(text: string, offset: number): Extent {
  const start = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  const newline = text.indexOf("\n", offset);
  const end = newline < 0 ? text.length : newline;
  return { start, end: end > start && text[end - 1] === "\r" ? end - 1 : end };
}

import type { Extent } from "./position.ts";

/** Puts `text` in the place of a stretch of a file. Write line ends as `\n`: they become the file's own. */
export interface Edit extends Extent {
  readonly text: string;
}

/** Edits that together put one fault right. */
export interface Fix {
  /** The newest release behaves as before, and no ignored hook or restriction is put into effect on purpose. */
  readonly safe: boolean;
  readonly edits: readonly Edit[];
}

/** A fix that `--fix` makes: it keeps behaviour. */
export function safeFix(...edits: Edit[]): Fix {
  return { safe: true, edits };
}

/** A fix that only `--unsafe-fixes` makes: it makes an ignored plugin, agent, hook or restriction take effect. */
export function unsafeFix(...edits: Edit[]): Fix {
  return { safe: false, edits };
}

/** The edit that replaces a stretch with text. */
export function replace({ start, end }: Extent, text: string): Edit {
  return { start, end, text };
}

/** Applies edits that do not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let position = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(position, edit.start) + withLineEndsOf(text, edit.text);
    position = edit.end;
  }
  return result + text.slice(position);
}

/** Text to put into a file, with that file's line ends. */
export function withLineEndsOf(file: string, text: string): string {
  return text.replace(/\r?\n/g, /\r?\n/.exec(file)?.[0] ?? "\n");
}

/** The edit that replaces the lines from the first that differs to the last. */
export function editBetween(text: string, wanted: string): Edit | undefined {
  const [old, next] = [text, wanted].map((each) => each.split(/(?<=\n|^\uFEFF)/));
  const isSame = (a?: string, b?: string): boolean => a?.replace(/\r\n$/, "\n") === b?.replace(/\r\n$/, "\n");
  let [head, tail] = [0, 0];
  const shorter = Math.min(old.length, next.length);
  while (head < shorter && isSame(old[head], next[head])) head++;
  while (head + tail < shorter && isSame(old.at(-1 - tail), next.at(-1 - tail))) tail++;
  if (head === old.length && head === next.length) return undefined;
  const offsetOf = (line: number): number => old.slice(0, line).join("").length;
  return {
    start: offsetOf(head),
    end: offsetOf(old.length - tail),
    text: next.slice(head, next.length - tail).join(""),
  };
}

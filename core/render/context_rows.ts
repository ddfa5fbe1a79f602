import type { Palette } from "../base/palette.ts";
import { printable, withCommas } from "../base/text.ts";

/** A line of the `context` report. */
export interface Row {
  readonly label: string;
  readonly tokens?: number;
  readonly note?: string;
}

/** How rows are drawn. A full bar stands for `scale` tokens. */
export interface Layout {
  readonly palette: Palette;
  readonly width: number;
  readonly scale: number;
}

const WIDE = /[\p{sc=Han}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/gu;
const EIGHTHS = " ▏▎▍▌▋▊▉";

/** An estimate, such as `~1,250`. */
export function about(tokens: number): string {
  return `~${withCommas(tokens)}`;
}

/** The figure and bar come first, so that no name can push them out of line. A name is never cut. */
export function drawRows(rows: readonly Row[], { palette, width, scale }: Layout): string[] {
  const length = width < 60 ? 4 : width < 100 ? 10 : 20;
  const figures = Math.max(about(scale).length, 6);
  return rows.flatMap(({ label, tokens, note = "" }) => {
    const start = tokens === undefined
      ? "  "
      : `  ${about(tokens).padStart(figures)} ${palette.blue(bar(tokens / scale, length))} `;
    const indent = tokens === undefined ? 2 : figures + length + 4;
    const [name, remark] = [printable(label), printable(note)];
    if (remark === "") return [start + name];
    if (indent + columns(name) + 2 + columns(remark) <= width) return [`${start}${name}  ${palette.dim(remark)}`];
    return [start + name, ...wrap(note, width, indent + 2).map(palette.dim)];
  });
}

/** Breaks text between words. */
export function wrap(text: string, width: number, indent = 0): string[] {
  const lines: string[] = [];
  for (const word of printable(text).split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && columns(last) + 1 + columns(word) <= width) lines[lines.length - 1] += ` ${word}`;
    else lines.push(" ".repeat(indent) + word);
  }
  return lines;
}

function bar(share: number, length: number): string {
  const eighths = Math.ceil(share * length * 8);
  return ("█".repeat(eighths >> 3) + EIGHTHS[eighths % 8].trim()).padEnd(length);
}

function columns(text: string): number {
  return text.normalize().replace(WIDE, "..").length;
}

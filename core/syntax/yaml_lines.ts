import type { Release } from "../tables/releases/release.ts";

/** A line of a YAML text, known by its layout alone. */
export interface Line {
  /** Without its line end. */
  readonly text: string;
  /** The spaces that it starts with. */
  readonly indent: number;
  /** Whether it belongs to the text of a block scalar. */
  readonly inBlock: boolean;
  /** Set when it ends in the header of a block scalar, such as `|` or `>2-`. */
  readonly header?: string;
}

const HEADER = /:[ \t]+([|>][1-9+-]{0,2})(?:[ \t]+#.*|[ \t]*)$/;

/** The lines of a YAML text. */
export function linesOf(yaml: string): Line[] {
  let owner: number | undefined;
  return yaml.split(/\r?\n/).map((text) => {
    const indent = text.search(/[^ ]|$/);
    if (owner !== undefined && (indent > owner || indent === text.length)) return { text, indent, inBlock: true };
    const header = isComment(text) ? undefined : HEADER.exec(text)?.[1];
    owner = header === undefined ? undefined : text.search(/[^ -]/);
    return { text, indent, inBlock: false, header };
  });
}

/** Whether a line holds nothing but a comment. */
export function isComment(text: string): boolean {
  return text.trimStart().startsWith("#");
}

/** A line without the comment and the blanks at its end. */
export function uncommented(text: string): string {
  return text.slice(0, text.search(/(?:^|[ \t])#|$/)).trimEnd();
}

/** The text with some of its lines replaced, by index. Line ends stay. */
export function withLines(yaml: string, replacements: ReadonlyMap<number, string>): string {
  if (replacements.size === 0) return yaml;
  return yaml.split("\n").map((line, index) =>
    replacements.has(index) ? replacements.get(index) + (line.endsWith("\r") ? "\r" : "") : line
  ).join("\n");
}

/** Gives lines to replace, by index. */
export type Quirk = (lines: readonly Line[], release: Release) => ReadonlyMap<number, string> | Refusal;

/** Why a release's parser refuses a text that the `yaml` package may take. */
export interface Refusal {
  /** From 0. */
  readonly line: number;
  readonly what: string;
  readonly help: string;
  /** The parser gives no fields and no error either, so no repair is tried. */
  readonly unrepaired?: boolean;
}

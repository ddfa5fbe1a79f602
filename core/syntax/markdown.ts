import { Lexer, type MarkedToken } from "marked";

/** An `@` in Markdown's running text, and the word after it. */
export interface Mention {
  /** Up to the next white space that has no backslash before it. */
  readonly word: string;
  /** Of the `@`. */
  readonly offset: number;
  /** A bracket or quotation mark stands right before the `@`. */
  readonly glued: boolean;
}

const COMMENT = /<!--[^]*?-->/g;
const MENTION = /(?<=^|[\s\p{Ps}\p{Pi}"'])@((?:[^\s\\]|\\ )+)/gu;

/**
 * The mentions of a text, in order. Code and HTML hold none, but for this: the items of a tight list are also read as
 * written, code spans included, as Claude Code reads them.
 */
export function mentionsIn(markdown: string): Mention[] {
  if (!markdown.includes("@")) return [];
  // Tokens have no positions and lose indentation, but keep every `@`, so each is found by its number.
  const offsets = [...markdown.matchAll(/@/g)].map(({ index }) => index);
  const found = new Map<number, Mention>();

  function scan(text: string, before: number): void {
    let position = 0;
    for (const { 1: word, index } of text.matchAll(MENTION)) {
      before += signsIn(text.slice(position, index));
      position = index;
      const mention = { word, offset: offsets[before], glued: /\S/.test(text[index - 1] ?? "") };
      if (found.get(before)?.glued !== false) found.set(before, mention);
    }
  }

  function walk(tokens: readonly MarkedToken[], before: number): void {
    for (const token of tokens) {
      if (token.type === "text") scan(token.raw, before);
      if (isComment(token)) scan(token.raw.replace(COMMENT, (text) => ` ${"x@".repeat(signsIn(text))} `), before);
      const inner = token.type === "list" ? token.items : "tokens" in token ? token.tokens : [];
      walk((inner ?? []) as MarkedToken[], before);
      before += signsIn(token.raw);
    }
  }

  const { lexer, blocks } = blocksOf(markdown);
  for (const { src, tokens } of lexer.inlineQueue) if (src.includes("@")) lexer.inlineTokens(src, tokens);
  walk(blocks, 0);
  return [...found.values()].sort((a, b) => a.offset - b.offset);
}

/** A text without the HTML comments that start a block. Those inside a line of text or a fence stay. */
export function withoutBlockComments(markdown: string): string {
  const blocks = markdown.includes("<!--") ? blocksOf(markdown).blocks : [];
  if (!blocks.some(isComment)) return markdown;
  return blocks.map((block) => isComment(block) ? block.raw.replace(COMMENT, "").trimStart() : block.raw).join("");
}

function blocksOf(markdown: string): { lexer: Lexer; blocks: MarkedToken[] } {
  const lexer = new Lexer({ gfm: false });
  return { lexer, blocks: lexer.blockTokens(markdown.replace(/\r\n?/g, "\n"), []) as MarkedToken[] };
}

function isComment({ type, raw }: MarkedToken): boolean {
  return type === "html" && raw.trimStart().startsWith("<!--") && raw.includes("-->");
}

function signsIn(text: string): number {
  return text.split("@").length - 1;
}

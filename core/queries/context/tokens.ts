// Tokens for each match, fitted by least squares. docs/context.md has the method and the error.
const PIECES: readonly (readonly [pattern: RegExp, tokens: number])[] = [
  [/[A-Z]?[a-z]{1,12}|[A-Z]{1,12}/, 1.09],
  [/\s{2,}|[\n\t]/, 2.02],
  [/[!-/:-@[-`{-~]{1,3}/, 0.73],
  [/\d{1,3}/, 2.33],
  [/[\u00c0-\u024f\u1e00-\u1eff]/, 1.21],
  [/\p{sc=Cyrillic}/u, 0.5],
  [/\p{sc=Greek}/u, 1.27],
  [/[\p{sc=Arabic}\p{sc=Hebrew}]/u, 1.12],
  // The scripts of India, then Thai and Lao.
  [/[\u0900-\u0dff]/, 1.32],
  [/[\u0e00-\u0eff]/, 1.8],
  // Kana, with the punctuation and full-width forms of East Asian text.
  [/[\u3000-\u30ff\uff00-\uffef]/, 0.95],
  [/\p{sc=Han}/u, 0.8],
  [/\p{sc=Hangul}/u, 1.2],
  [/\p{Extended_Pictographic}/u, 2.78],
  // Not fitted: the letters of other scripts, and other symbols, which merge when they repeat as in a ruled line.
  [/\p{L}/u, 2],
  [/[\u2500-\u259f]{1,8}|\S/u, 1],
];

const PIECE = new RegExp(PIECES.map(([{ source }]) => `(${source})`).join("|"), "gu");

/** How {@link estimateTokens} works, for output that shows its figures. */
export const ESTIMATE_METHOD: string = "Tokens are estimates: words, numbers, punctuation and the characters of each " +
  "script are counted and weighted. The weights fit an older Claude tokenizer; today's is not public and may count more.";

/**
 * Estimates the tokens of a text. Line endings, a byte order mark and the Unicode normal form make no difference.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 *
 * deepStrictEqual([estimateTokens("Run the tests."), estimateTokens("テストを実行してください。")], [4, 12]);
 * ```
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const match of text.normalize().replace(/[\r\ufeff]/g, "").matchAll(PIECE)) {
    tokens += PIECES[match.indexOf(match[0], 1) - 1][1];
  }
  return Math.round(tokens);
}

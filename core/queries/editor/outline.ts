// The keys and values of JSON or YAML with their paths, as far as half-typed text shows them.
import { visit } from "jsonc-parser";
import type { Extent } from "../../base/position.ts";
import { findBlock } from "../../syntax/frontmatter_block.ts";
import type { JsonPath } from "../../syntax/json.ts";
import { isMap, isScalar, isSeq, parseDocument } from "../../syntax/yaml.ts";

/** How a file holds its data. */
export type Format = "json" | "yaml" | "frontmatter" | "text";

/** A key or a scalar value. Its extent leaves out the quotes. */
export interface Token extends Extent {
  /** Of a value, or of the object that holds a key. */
  readonly path: JsonPath;
  readonly isKey: boolean;
  /** As it is written, with its escapes. */
  readonly text: string;
  readonly quote?: string;
  /** Set when the closing quote is still missing. */
  readonly isOpen?: boolean;
}

/** The stretch of a file that is data and not prose. Frontmatter that is not closed yet ends at the first blank line. */
export function dataExtent(text: string, format: Format): Extent {
  if (format !== "frontmatter") return { start: 0, end: format === "text" ? 0 : text.length };
  const start = /^\uFEFF?---[ \t]*\r?\n/.exec(text)?.[0].length;
  if (start === undefined) return { start: 0, end: 0 };
  const length = text.slice(start).search(findBlock(text) ? /^---/m : /\n\r?\n/);
  return { start, end: length < 0 ? text.length : start + length };
}

/** The tokens of a file, in its order. */
export function tokensOf(text: string, format: Format): Token[] {
  // A space in place of a byte order mark keeps every offset true.
  if (format === "json") return jsonTokens(text.replace(/^\uFEFF/, " "));
  const { start, end } = dataExtent(text, format);
  let from = format === "yaml" && text.startsWith("\uFEFF") ? 1 : start;
  // Each top-level key is parsed alone, so that a mistake below one does not hide the others.
  return text.slice(from, end).split(/(?<=\n)(?=["']?[\w$-]+["']?[ \t]*:(?:\s|$))/).flatMap((part) => {
    const tokens = yamlTokens(text, from, part);
    from += part.length;
    return tokens;
  });
}

/** What a stretch of a token reads as. */
export function unescaped(written: string, { quote }: Pick<Token, "quote">): string {
  if (quote !== '"') return written;
  return written.replace(
    /\\u([\da-f]{4})|\\(["\\/])/gi,
    (_, code, plain) => plain ?? String.fromCharCode(parseInt(code, 16)),
  );
}

/** Whether two paths lead to the same place. */
export function isSamePath(a: JsonPath, b: JsonPath): boolean {
  return a.length === b.length && a.every((step, index) => step === b[index]);
}

function tokenAt(text: string, { start, end }: Extent, path: JsonPath, isKey: boolean): Token {
  const quote = /["']/.exec(text[start])?.[0];
  if (!quote) return { start, end, path, isKey, text: text.slice(start, end) };
  const isOpen = end - start < 2 || text[end - 1] !== quote;
  const inner = text.slice(start + 1, isOpen ? end : end - 1);
  const written = isOpen ? inner.split(/\r?\n/, 1)[0] : inner;
  return { start: start + 1, end: start + 1 + written.length, path, isKey, text: written, quote, isOpen };
}

function jsonTokens(text: string): Token[] {
  const tokens: Token[] = [];
  const add =
    (isKey: boolean) => (_: unknown, start: number, length: number, _l: number, _c: number, path: () => JsonPath) =>
      void tokens.push(tokenAt(text, { start, end: start + length }, path(), isKey));
  visit(text, { onObjectProperty: add(true), onLiteralValue: add(false) }, { allowTrailingComma: true });
  return tokens;
}

function yamlTokens(text: string, from: number, part: string): Token[] {
  function walk(node: unknown, path: JsonPath, isKey = false): Token[] {
    if (isSeq(node)) return node.items.flatMap((item, index) => walk(item, [...path, index]));
    if (isMap(node)) {
      return node.items.flatMap(({ key, value }) =>
        isScalar(key) ? [...walk(key, path, true), ...walk(value, [...path, String(key.value)])] : []
      );
    }
    if (!isScalar(node) || !node.range || node.range[0] >= node.range[1]) return [];
    const [start, end] = node.range;
    // A block scalar starts on the line after its `|` or `>`.
    const header = /^[|>].*\r?\n?/.exec(part.slice(start, end))?.[0].length;
    const extent = { start: from + start + (header ?? 0), end: from + end };
    return [
      header
        ? { ...extent, path, isKey, text: text.slice(extent.start, extent.end) }
        : tokenAt(text, extent, path, isKey),
    ];
  }
  return walk(parseDocument(part, { uniqueKeys: false, logLevel: "silent" }).contents, []);
}

// Half-typed text says too little about the place of the cursor. So a letter is typed there, and the result is read.
import { createScanner } from "jsonc-parser";
import { lineAt } from "../../base/position.ts";
import { dataExtent, type Format, type Token, tokensOf } from "./outline.ts";

/** What is typed at the cursor. */
export const PROBE = "x";

/** A place in a file's data. Its offsets are those of the text with {@link PROBE} in it. */
export interface Cursor {
  /** The token that holds the probe. */
  readonly token: Token;
  /** All tokens, of which those after the cursor have no true offsets. */
  readonly tokens: readonly Token[];
  /** Set for a key that has no colon yet. In YAML it may still become a value. */
  readonly lacksColon: boolean;
}

/** The key or value that a person is typing at an offset, if that is in the file's data. */
export function cursorAt(text: string, format: Format, offset: number): Cursor | undefined {
  const { start, end } = dataExtent(text, format);
  if (offset < start || offset > end || start === 0 && end === 0 && format !== "json" && format !== "yaml") return;
  // The start of the closing fence is no place for a key.
  if (format === "frontmatter" && text.startsWith("---", offset) && offset === end) return undefined;
  const probed = text.slice(0, offset) + PROBE + text.slice(offset);
  return format === "json" ? inJson(probed, offset) : inYaml(probed, format, offset);
}

function read(text: string, format: Format, offset: number): Omit<Cursor, "lacksColon"> | undefined {
  const tokens = tokensOf(text, format);
  const token = tokens.find(({ start, end }) => start <= offset && offset < end);
  return token && { token, tokens };
}

function inYaml(text: string, format: Format, offset: number): Cursor | undefined {
  const { start, end } = lineAt(text, offset);
  const word = /^\uFEFF?[ \t]*(?:- +)*[\w-]+(?=\s*$|\s+#)/.exec(text.slice(start, end))?.[0];
  const after = start + (word?.length ?? 0);
  const found = read(offset < after ? `${text.slice(0, after)}:${text.slice(after)}` : text, format, offset);
  if (!found) return undefined;
  const { token } = found;
  if (token.isKey && offset < after) {
    // The lines of an unfinished list may have become part of the key.
    const name = /[\w-]+$/.exec(word!)![0];
    return { ...found, token: { ...token, start: after - name.length, text: name }, lacksColon: true };
  }
  // A mistake in the lines around can make a key of anything.
  if (token.isKey && !token.quote && !/^[\w$-]+$/.test(token.text)) return undefined;
  return { ...found, lacksColon: token.isKey && !/^["']?[ \t]*:/.test(text.slice(token.end)) };
}

function inJson(text: string, offset: number): Cursor | undefined {
  const scanner = createScanner(text.replace(/^\uFEFF/, " "));
  while (scanner.getPosition() <= offset) scanner.scan();
  const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
  const written = text.slice(start, end);
  const isQuoted = written.startsWith('"');
  if (!isQuoted && !/^[\w$.-]+$/.test(written)) return undefined;
  // A string that is not closed runs to the end of its line, where it may have taken brackets and a comma.
  const isOpen = isQuoted && !/^"(?:\\.|[^"\\])*"$/.test(written);
  const inner = isQuoted ? start + 1 : start;
  const innerEnd = isOpen ? offset + text.slice(offset, end).search(/[\s,\]}]|$/) : isQuoted ? end - 1 : end;
  const rest = text.slice(isQuoted && !isOpen ? end : innerEnd);
  const mended = (tail: string): Omit<Cursor, "lacksColon"> | undefined =>
    read(`${text.slice(0, start)}"${text.slice(inner, innerEnd)}"${tail}${rest}`, "json", start + 1);
  const first = mended("");
  const lacksColon = first?.token.isKey === true && !/^\s*:/.test(rest);
  const found = lacksColon ? mended(":0") : first;
  const quote = isQuoted ? '"' : undefined;
  return found && { ...found, token: { ...found.token, start: inner, end: innerEnd, quote, isOpen }, lacksColon };
}

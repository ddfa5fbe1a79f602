import type { Refusal } from "./yaml_lines.ts";
import type { Quirk } from "./yaml_lines.ts";

// Where the parsers of some releases depart from the `yaml` package. Each departure is either a refusal or a rewrite
// that keeps every line in its place, fitted to what the differential test shows.
import * as gates from "../tables/gates/yaml_parser.ts";
import type { Release } from "../tables/releases/release.ts";
import { Lexer, parseDocument } from "./yaml.ts";
import { looseBlockScalars } from "./yaml_blocks.ts";
import { isComment, type Line, linesOf, uncommented, withLines } from "./yaml_lines.ts";

const KEY = String.raw`[^\s#:][^:]*:`;
const PLAIN_VALUE = new RegExp(String.raw`^[ \t]*(?:(?:- +)?${KEY}[ \t]+|- +)?[^\s"'[\]{}|>#]`);
const NO_VALUE = /(?::|^[ \t]*-)$/;

const QUIRKS: readonly Quirk[] = [
  tabs,
  ellipsis,
  keyMarker,
  bareProperty,
  listAsKey,
  escapedQuote,
  closingBracket,
  looseBlockScalars,
];

/** A text that the `yaml` package reads as a release's parser reads this one. */
export function asParsedBy(yaml: string, release: Release): string | Refusal {
  let lines = linesOf(yaml);
  for (const quirk of QUIRKS) {
    const result = quirk(lines, release);
    if ("what" in result) return result;
    if (result.size > 0) lines = linesOf(yaml = withLines(yaml, result));
  }
  return withQuotedLineEnds(yaml, release);
}

/** A line may start with a tab within the first field, and after plain or block text. The tab then counts for nothing. */
function tabs(lines: readonly Line[], release: Release): ReturnType<Quirk> {
  const changed = new Map<number, string>();
  if (!lines.some(({ text }) => text.startsWith("\t"))) return changed;
  let keys = 0;
  let after: "plain" | "block" | "quote" | "other" = "other";
  for (const [line, { text, inBlock }] of lines.entries()) {
    const bare = uncommented(text).trimStart();
    const tolerated = keys < 2 || after !== "other";
    if (text.startsWith("\t") && bare === "" && release.read(gates.tabLineRefused)) {
      if (!tolerated) return { line, what: "a line without a field starts with a tab", help: "take the tab out" };
      changed.set(line, after === "block" || (after !== "quote" && isComment(text)) ? "#" : "");
    } else if (text.startsWith("\t") && bare !== "" && tolerated && release.read(gates.tabIndentDropped)) {
      changed.set(line, text.trimStart());
    }
    if (text.trim() === "") after = after === "block" && !inBlock ? "other" : after;
    else if (inBlock) after = "block";
    else if (after === "quote") after = /["']$/.test(bare) ? "other" : after;
    else {
      if (/^[^\s#-]/.test(changed.get(line) ?? text)) keys++;
      after = endOf(text);
    }
  }
  return changed;
}

function endOf(text: string): "plain" | "quote" | "other" {
  const value = text.replace(new RegExp(String.raw`^[ \t]*(?:- +)?(?:${KEY}[ \t]+)?`), "").trimEnd();
  if (/^["']/.test(value)) return value.includes(value[0], 1) ? "other" : "quote";
  return PLAIN_VALUE.test(value) && uncommented(value) === value && !NO_VALUE.test(value) ? "plain" : "other";
}

/** In plain text on an unindented line, `...` before a blank ends the document. */
function ellipsis(lines: readonly Line[], release: Release): ReturnType<Quirk> {
  const isCut = (text: string): boolean =>
    /^[^\s#-]/.test(text) && !/^\.\.\.|^[^:]*:[ \t]+["']/.test(text) && /\.\.\.(?:[ \t]|$)/.test(uncommented(text));
  const line = lines.findIndex(({ text }) => text.includes("...") && isCut(text));
  if (line < 0 || !release.read(gates.ellipsisEndsDocument)) return new Map();
  const text = uncommented(lines[line].text);
  const end = text.search(/\.\.\.(?:[ \t]|$)/);
  const texts = lines.map(({ text }) => text);
  const [head, rest] = [[...texts.slice(0, line), text.slice(0, end)], texts.slice(line + 1)]
    .map((part) => parseDocument(part.join("\n"), { uniqueKeys: false, prettyErrors: false }));
  const isLast = end + 3 === text.length;
  if (isLast && rest.contents === null) return new Map([[line, text.slice(0, end)]]);
  const what = "the release takes `...` for the end of the document";
  return {
    line,
    what,
    help: "put the value in quotes",
    unrepaired: isLast && head.errors.length + rest.errors.length === 0,
  };
}

/** A `? ` that starts a value is passed over. */
function keyMarker(lines: readonly Line[], release: Release): ReturnType<Quirk> {
  const marked = matching(lines, /^([ \t]*[\w"-]+[ \t]*:[ \t]+)\?((?:[ \t].*)?)$/);
  const applies = marked.length > 0 && release.read(gates.keyMarkerDropped);
  return new Map(applies ? marked.map(({ line, match: [, key, rest] }) => [line, key + rest]) : []);
}

/** A value that is only a tag or an anchor takes the next key as its text, and that field is lost. */
function bareProperty(lines: readonly Line[], release: Release): ReturnType<Quirk> {
  const changed = new Map<number, string>();
  for (const { line, match: [, key] } of matching(lines, /^([ \t]*[\w"-]+[ \t]*:[ \t]+)[!&]\S+(?:[ \t]+#.*|[ \t]*)$/)) {
    let next = line + 1;
    while (lines[next] && uncommented(lines[next].text).trim() === "") next++;
    const [, margin, name, rest] = /^( *)([^\s:][^:]*)(:(?:[ \t].*)?)$/.exec(lines[next]?.text ?? "") ?? [];
    if (margin?.length !== lines[line].indent || !release.read(gates.barePropertyTakesKey)) continue;
    changed.set(line, key + name).set(next, `${margin}_${rest}`);
  }
  return changed;
}

function listAsKey(lines: readonly Line[], release: Release): ReturnType<Quirk> {
  const [found] = matching(lines, /^[ \t]*[\w"-]+[ \t]*:[ \t]+(?:\[[^\]]*\]|\{[^}]*\}):(?:[ \t]|$)/);
  if (!found || !release.read(gates.listAsKeyRefused)) return new Map();
  return { line: found.line, what: "a colon follows a value in brackets", help: "put the value in quotes" };
}

/** The `yaml` package can take `\"` at the end of a line for the closing quote. */
function escapedQuote(lines: readonly Line[], release: Release): ReturnType<Quirk> {
  const found = matching(lines, /^[\w"-]+[ \t]*:[ \t]+"(?:[^"\\]|\\.)*\\"$/)
    .find(({ line }) => /^\S/.test(lines[line + 1]?.text ?? ""));
  if (!found || !release.read(gates.escapedQuoteRefused)) return new Map();
  return { line: found.line, what: "a backslash hides the closing quote", help: "write `\\\\`, or use single quotes" };
}

/** A closing bracket that is no deeper than its key is refused, unless text comes right before it. */
function closingBracket(lines: readonly Line[], release: Release): ReturnType<Quirk> {
  let [owner, depth, previous] = [0, 0, { bare: "", indent: 0 }];
  for (const [line, { text, indent, inBlock }] of lines.entries()) {
    const bare = inBlock ? "" : uncommented(text).trim();
    if (bare === "") continue;
    const isShallow = /^[\]}]/.test(bare) && indent <= owner && /[,[\]{}]$/.test(previous.bare);
    if (isShallow && release.read(gates.shallowBracketRefused)) {
      const what = "the release refuses a closing bracket that follows a comma and is not indented";
      return { line, what, help: "indent the bracket, or write the list on one line" };
    }
    const opensHere = /^(?:-|[\w"-]+[ \t]*:)[ \t]+[[{]/.test(bare) && !previous.bare.endsWith(",");
    const opensBelow = /^[[{]/.test(bare) && previous.bare.endsWith(":");
    // Keys inside brackets set no indentation of their own.
    if (depth === 0 && (opensHere || opensBelow)) owner = opensHere ? indent : previous.indent;
    if (depth > 0 || opensHere || opensBelow) depth = Math.max(0, depth + bracketsOpened(bare));
    previous = { bare, indent };
  }
  return new Map();
}

function bracketsOpened(text: string): number {
  const brackets = text.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, "").match(/[[\]{}]/g) ?? [];
  return brackets.reduce((sum, bracket) => sum + ("[{".includes(bracket) ? 1 : -1), 0);
}

/** Inside quotes, the first CRLF of a run counts twice, so lines are not joined. */
function withQuotedLineEnds(yaml: string, release: Release): string {
  if (!yaml.includes("\r\n")) return yaml;
  let isPlain = false;
  // The lexer marks the start of a document, of plain or block text and of an error with control characters.
  return [...new Lexer().lex(yaml)].map((token) => {
    const isQuoted = !isPlain && /^["']/.test(token) && token.includes("\r\n");
    isPlain = token === "\x1f";
    if (isPlain || token === "\x02" || token === "\x18") return "";
    return isQuoted && release.read(gates.quotedCrlfKept) ? token.replace(/\r\n\s*/g, "\n$&") : token;
  }).join("");
}

function matching(lines: readonly Line[], pattern: RegExp): { line: number; match: RegExpExecArray }[] {
  return lines.flatMap(({ text, inBlock }, line) => {
    const match = inBlock ? null : pattern.exec(text);
    return match ? [{ line, match }] : [];
  });
}

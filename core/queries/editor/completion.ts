import { type Extent, lineAt } from "../../base/position.ts";
import { sameData } from "../../base/same_data.ts";
import { clip, printable } from "../../base/text.ts";
import type { RuleRun } from "../../lint/run_rules.ts";
import type { Entry } from "../../source/entry.ts";
import { stringify } from "../../syntax/yaml.ts";
import { rangesOf, releasesWhere } from "../../tables/releases/spans.ts";
import { type Context, contextOf } from "./context.ts";
import { type Cursor, cursorAt, PROBE } from "./cursor.ts";
import { mentionsInToken, slotsOf } from "./mentions.ts";
import { isSamePath, type Token } from "./outline.ts";
import { proseMentions } from "./prose.ts";
import { type Mention, shifted, type Term, type TermKind } from "./terms.ts";

/** Something that can be written at the cursor. */
export interface Completion {
  /** The name, by which an editor filters. */
  readonly label: string;
  readonly kind: TermKind;
  /** One short line of plain text. */
  readonly detail: string;
  /** What `text` replaces. It lies on the cursor's line, and holds the cursor. */
  readonly extent: Extent;
  /** The name, with the quotes and the colon that it still lacks. */
  readonly text: string;
}

const DETAIL_LENGTH = 100;

/** What can be written at an offset and works on every release of the file's target. It is not filtered by what is typed. */
export function completionsAt(run: RuleRun, file: Entry, offset: number): Completion[] {
  const context = contextOf(run, file);
  const { text, format } = context;
  if (offset < 0 || offset > text.length) return [];
  const cursor = cursorAt(text, format, offset);
  const line = lineAt(text, offset);
  const found = (cursor ? inData(cursor, context, offset) : inProse(context, offset))
    .filter(({ extent: { start, end } }) => line.start <= start && start <= offset && offset <= end && end <= line.end);
  return [...new Map(found.toReversed().map((completion) => [completion.label, completion])).values()].reverse();
}

function inProse(context: Context, offset: number): Completion[] {
  const { text } = context;
  const { start, end } = lineAt(text, offset);
  const probed = text.slice(start, offset) + PROBE + text.slice(offset, end);
  const mention = holding(shifted(proseMentions(probed, context), start), offset);
  return offers(mention, context).map((term) => completionOf(term, mention!, term.name));
}

function inData(cursor: Cursor, context: Context, offset: number): Completion[] {
  const { token, tokens, lacksColon } = cursor;
  const slot = slotsOf(context, tokens)(token.path);
  const keys = token.isKey && slot?.keys ? keyCompletions(cursor, slot.keys.all(context), context) : [];
  if (token.isKey && (context.format === "json" || !lacksColon || !slot?.read)) return keys;
  const mention = holding(mentionsInToken({ ...token, isKey: false }, slot, context), offset);
  const values = offers(mention, context).filter(({ isLiteral }) => !(isLiteral && token.quote));
  return [...keys, ...values.map((term) => completionOf(term, mention!, valueText(term, mention!, token, context)))];
}

function keyCompletions({ token, tokens, lacksColon }: Cursor, terms: readonly Term[], context: Context): Completion[] {
  const written = tokens.filter(({ isKey, path }) => isKey && isSamePath(path, token.path)).map(({ text }) => text);
  const { quote, isOpen } = token;
  // The colon goes after the closing quote, so that is replaced too.
  const extent = { start: token.start, end: token.end + Number(lacksColon && !!quote && !isOpen) };
  return terms.filter((term) => !written.includes(term.name) && isOffered(term, context)).map((term) => {
    const closing = quote && (lacksColon || isOpen) ? quote : "";
    const name = quote ? escaped(term.name, quote) + closing : scalar(term.name, context);
    return completionOf(term, extent, lacksColon ? `${name}: ` : name);
  });
}

function valueText({ name, isLiteral }: Term, { start, end }: Mention, token: Token, context: Context): string {
  const { quote, isOpen } = token;
  const isWhole = start === token.start && end === token.end;
  if (quote) return escaped(name, quote) + (isOpen && isWhole ? quote : "");
  return isWhole && !isLiteral ? scalar(name, context) : name;
}

function scalar(name: string, { format }: Context): string {
  return format === "json" ? JSON.stringify(name) : stringify(name, { lineWidth: 0, blockQuote: false }).trimEnd();
}

function escaped(name: string, quote: string): string {
  return quote === '"' ? JSON.stringify(name).slice(1, -1) : name.replaceAll("'", "''");
}

function holding(mentions: readonly Mention[], offset: number): Mention | undefined {
  return mentions.find(({ start, end }) => start <= offset && offset < end);
}

function offers(mention: Mention | undefined, context: Context): Term[] {
  return mention?.names.all(context).filter((term) => isOffered(term, context)) ?? [];
}

function isOffered(term: Term, context: Context): boolean {
  const { has, suits, inert } = term;
  // What the files define is offered even while a mistake keeps it from loading.
  const needed = ["agent", "skill", "server"].includes(term.kind) && !term.page ? suits : has;
  if (inert || !needed && !suits) return !inert;
  const working = releasesWhere(
    context.target,
    (release) => (needed?.(release, context) ?? true) && (suits?.(release, context) ?? true),
  );
  return sameData(working, rangesOf(context.target));
}

function completionOf({ name, kind, what, description }: Term, { start, end }: Extent, text: string): Completion {
  const detail = printable(clip([what, description ?? ""].join(" ").replace(/\s+/g, " ").trim(), DETAIL_LENGTH));
  return { label: name, kind, detail, extent: { start, end: end - PROBE.length }, text };
}

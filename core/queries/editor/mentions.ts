import { once } from "../../base/once.ts";
import { lineAt } from "../../base/position.ts";
import type { JsonPath } from "../../syntax/json.ts";
import type { Context } from "./context.ts";
import { isSamePath, type Token, tokensOf, unescaped } from "./outline.ts";
import { proseMentions } from "./prose.ts";
import { rootSlot } from "./slots/root.ts";
import { type Mention, shifted, type Slot, type SlotOf, termsOf } from "./terms.ts";

/** The slot at each path of a file with these tokens. */
export function slotsOf(context: Context, tokens: readonly Token[]): (path: JsonPath) => Slot | undefined {
  const known = new Map<string, Slot | undefined>();
  function inner(path: JsonPath): SlotOf | undefined {
    if (path.length === 0) return rootSlot(context);
    const [outer, step] = [slotAt(path.slice(0, -1)), path.at(-1)!];
    if (typeof step === "number") return outer?.item ?? outer;
    const [key] = outer?.keys ? termsOf({ name: step, names: outer.keys }, context) : [];
    return key?.kind === "key" || key?.slot ? key.slot : outer?.member;
  }
  function slotAt(path: JsonPath): Slot | undefined {
    const id = JSON.stringify(path);
    if (known.has(id)) return known.get(id);
    const found = inner(path);
    const valueOf = (key: string): string | undefined =>
      tokens.findLast((token) => !token.isKey && isSamePath(token.path, [...path, key]))?.text;
    return known.set(id, typeof found === "function" ? found(valueOf) : found).get(id);
  }
  return slotAt;
}

/** The names in a token, which stands in this slot. */
export function mentionsInToken(token: Token, slot: Slot | undefined, context: Context): Mention[] {
  const { start, end, text } = token;
  const mentions = token.isKey && slot?.keys
    ? [{ start, end, name: text, names: slot.keys }]
    : shifted((!token.isKey && slot?.read || proseMentions)(text, context), start);
  return mentions.map((mention) => ({ ...mention, name: unescaped(mention.name, token) }));
}

const outlineOf = once((context: Context) => {
  const tokens = tokensOf(context.text, context.format);
  return { tokens, slotAt: slotsOf(context, tokens) };
});

/** The names on the line that holds an offset, and in any value that runs over that line. */
export function mentionsNear(context: Context, offset: number): Mention[] {
  const { tokens, slotAt } = outlineOf(context);
  const line = lineAt(context.text, offset);
  const onLine = tokens.filter(({ start, end }) => start <= line.end && end >= line.start);
  const found = onLine.flatMap((token) => mentionsInToken(token, slotAt(token.path), context));
  // What no token holds is prose: the text below frontmatter, a comment, or what a mistake hides from the parser.
  const isData = ({ start }: Mention): boolean => onLine.some((token) => token.start <= start && start < token.end);
  const prose = shifted(proseMentions(context.text.slice(line.start, line.end), context), line.start);
  return [...found, ...prose.filter((mention) => !isData(mention))];
}

/** The name at an offset. The cursor may also stand just after it. */
export function mentionAt(context: Context, offset: number): Mention | undefined {
  const touching = mentionsNear(context, offset).filter(({ start, end }) => start <= offset && offset <= end);
  return touching.find(({ end }) => offset < end) ?? touching[0];
}

/** The names on the lines that match a global pattern, in the order of the file. */
export function mentionsOnLines(context: Context, pattern: RegExp): Mention[] {
  const lines = new Set([...context.text.matchAll(pattern)].map(({ index }) => lineAt(context.text, index).start));
  const found = [...lines].flatMap((start) => mentionsNear(context, start));
  return [...new Map(found.map((mention) => [mention.start, mention])).values()].sort((a, b) => a.start - b.start);
}

// What can be written where. A slot is a place in a file's data, names are what it takes, and a term is one of them.
import type { Extent } from "../../base/position.ts";
import type { Entry } from "../../source/entry.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Context } from "./context.ts";

/** A stretch of a file. */
export interface Place {
  readonly file: Entry;
  readonly extent: Extent;
}

/** What a name stands for. */
export type TermKind = "key" | "value" | "tool" | "event" | "model" | "agent" | "skill" | "server" | "file";

/** One thing that can be named. */
export interface Term {
  readonly name: string;
  readonly kind: TermKind;
  /** What it is, in a sentence of Muster's. It holds no text from a user's file. */
  readonly what: string;
  /** What its author says of it. */
  readonly description?: string;
  /** Whether a release has it here. The gates that this reads are its evidence. */
  has?(release: Release, context: Context): boolean;
  /** Whether it is worth offering where a release has it. Default: it is. */
  suits?(release: Release, context: Context): boolean;
  /** Why it has no effect here on any release, as a clause. */
  readonly inert?: string;
  /** Gates that say more about it. */
  readonly gates?: readonly Gate[];
  /** The page of Claude Code's documentation that describes it. */
  readonly page?: string;
  /** Set when old releases may lack it, and nothing shows which. */
  readonly isUndated?: boolean;
  /** Set for `true` and `false`, which take no quotes. */
  readonly isLiteral?: boolean;
  /** Where the checked files define it. The extent is worked out only when it is asked for. */
  readonly definition?: Place;
  /** What stands under it, for a key. */
  readonly slot?: SlotOf;
}

/** The names that a place takes. */
export interface Names {
  /** What to offer. */
  all(context: Context): readonly Term[];
  /** What a name stands for. Default: those of `all` with that name. */
  find?(name: string, context: Context): readonly Term[];
  /** What a name that stands for nothing was plainly meant for. */
  meant?(name: string, context: Context): readonly Term[];
}

/** A name in a text, whether or not it stands for anything. */
export interface Mention extends Extent {
  readonly name: string;
  readonly names: Names;
  /** Set where this is what gives the thing its name. */
  readonly defines?: boolean;
  /** Set when it is part of a pattern for agents' ids. */
  readonly pattern?: Pattern;
}

/** A hook's matcher, or an id with `*`. */
export interface Pattern extends Extent {
  /** Whether this pattern, written as `text`, stands for an id. */
  matches(text: string, id: string, release: Release): boolean;
}

/** Finds the names in a value. Offsets count from the value's start. */
export type Reader = (text: string, context: Context) => Mention[];

/** A place in a file's data. */
export interface Slot {
  readonly keys?: Names;
  /** What stands under a key that has no slot of its own. */
  readonly member?: SlotOf;
  /** What a list holds. Default: the same as the slot, for one value or a list of them. */
  readonly item?: SlotOf;
  readonly read?: Reader;
}

/** A slot, or one that depends on the values written in it, such as a handler's `type`. */
export type SlotOf = Slot | ((valueOf: (key: string) => string | undefined) => Slot);

/** What a name stands for. */
export function termsOf({ name, names }: Pick<Mention, "name" | "names">, context: Context): readonly Term[] {
  return names.find?.(name, context) ?? names.all(context).filter((term) => term.name === name);
}

/** What a name stands for or, failing that, what it was meant for. */
export function termsMeant(mention: Mention, context: Context): readonly Term[] {
  const terms = termsOf(mention, context);
  return terms.length > 0 ? terms : mention.names.meant?.(mention.name, context) ?? [];
}

/** Names that no file changes. */
export function fixed(terms: readonly Term[]): Names {
  return { all: () => terms };
}

/** The names of several kinds. */
export function either(...kinds: readonly Names[]): Names {
  return {
    all: (context) => kinds.flatMap((names) => names.all(context)),
    find: (name, context) => kinds.flatMap((names) => termsOf({ name, names }, context)),
    meant: (name, context) => kinds.flatMap((names) => names.meant?.(name, context) ?? []),
  };
}

/** A term's `has`, where one gate decides it or none. */
export function since(gate: Gate<boolean> | undefined): Term["has"] {
  return gate && ((release) => release.read(gate));
}

/** The mention of one match of a pattern. */
export function mentionOf({ 0: name, index }: RegExpExecArray, names: Names): Mention {
  return { start: index, end: index + name.length, name, names };
}

/** Mentions whose offsets count from an earlier place. */
export function shifted(mentions: readonly Mention[], by: number): Mention[] {
  const moved = <T extends Extent>(each: T): T => ({ ...each, start: each.start + by, end: each.end + by });
  return mentions.map((mention) => ({ ...moved(mention), pattern: mention.pattern && moved(mention.pattern) }));
}

/** Reads a value that is one name. */
export function one(names: Names): Reader {
  return (text) => [...text.matchAll(/\S(?:.*\S)?/g)].map((match) => mentionOf(match, names));
}

/** Reads names with commas or spaces between them. */
export function several(names: Names): Reader {
  return (text) => [...text.matchAll(/[^\s,]+/g)].map((match) => mentionOf(match, names));
}

/** A slot that takes one of a few words. */
export function oneOf(
  words: readonly string[],
  what: string,
  more: (word: string) => Partial<Term> = () => ({}),
): Slot {
  return { read: one(fixed(words.map((name) => ({ name, kind: "value", what, ...more(name) })))) };
}

/** A slot that takes `true` or `false`. */
export const SWITCH: Slot = oneOf(["true", "false"], "A boolean.", () => ({ isLiteral: true }));

/** An object with these keys. `meanings` says what each is for. */
export function objectOf(
  keys: Iterable<string>,
  page: string | undefined,
  meanings: Readonly<Record<string, string>>,
  more: (key: string) => Partial<Term> = () => ({}),
): Slot {
  return {
    keys: fixed([...new Set(keys)].map((name) => ({ name, kind: "key", what: meanings[name], page, ...more(name) }))),
  };
}

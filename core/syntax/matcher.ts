import { LIMITS } from "../base/limits.ts";
import { matcherListTakesCommas, matcherNamesTakeHyphens } from "../tables/gates/matchers.ts";
import type { Release } from "../tables/releases/release.ts";
import { RE2JS } from "./linear_regexp.ts";

/** A hook's `matcher` as one release reads it. */
export type Matcher =
  | { readonly kind: "all" }
  | { readonly kind: "names"; readonly names: readonly string[] }
  | { readonly kind: "pattern"; test(name: string): boolean }
  /** Not a valid regular expression, so it never fires. */
  | { readonly kind: "invalid" }
  /** A pattern that cannot be run in linear time, such as one with a look-ahead. Muster does not run it. */
  | { readonly kind: "opaque" };

/** Reads a matcher: a list of exact names when it holds only name characters, else an unanchored pattern. */
export function readMatcher(text: string | undefined, release: Release): Matcher {
  if (!text || text === "*") return { kind: "all" };
  const isList = /^[\w|, -]+$/.test(text) && (!/[, ]/.test(text) || release.read(matcherListTakesCommas)) &&
    (!text.includes("-") || release.read(matcherNamesTakeHyphens));
  return isList
    ? { kind: "names", names: text.split(/[|,]/).map((name) => name.trim()).filter(Boolean) }
    : pattern(text);
}

/** Whether a matcher fires for a name, or `undefined` when that cannot be checked. */
export function firesFor(matcher: Matcher, name: string): boolean | undefined {
  switch (matcher.kind) {
    case "all":
      return true;
    case "names":
      return matcher.names.includes(name);
    case "pattern":
      return matcher.test(name);
    case "invalid":
      return false;
    case "opaque":
      return undefined;
  }
}

function pattern(text: string): Matcher {
  if (text.length > LIMITS.matcherCharacters) return { kind: "opaque" };
  // The native engine decides what is valid, as in Claude Code, but never runs: it cannot be interrupted.
  try {
    new RegExp(text);
  } catch {
    return { kind: "invalid" };
  }
  // Common, and the engine is slow to load.
  if (text === ".*") return { kind: "pattern", test: () => true };
  try {
    const linear = RE2JS.compile(RE2JS.translateRegExp(text));
    return { kind: "pattern", test: (name) => linear.matcher(name).find() };
  } catch {
    return { kind: "opaque" };
  }
}

import { type Fix, replace, unsafeFix } from "../fix/edit.ts";
import type { JsonDocument, JsonPath } from "../parse/json.ts";
import { code } from "../report/text.ts";
import { once } from "../source/entry.ts";
import { itemsOf, valueAt } from "../values.ts";

/** A text in one of the lists of permission rules, well-formed or not. */
export interface RuleEntry {
  readonly list: "deny" | "ask" | "allow";
  readonly text: string;
  readonly path: JsonPath;
}

/** Why a release rejects a rule. */
export interface Malformation {
  /** A predicate, such as `has empty brackets`. */
  readonly what: string;
  readonly help: string;
  readonly fix?: Fix;
}

/** The texts in a settings file's lists of permission rules. */
export const ruleEntries: (json: JsonDocument) => readonly RuleEntry[] = once((json: JsonDocument) =>
  (["deny", "ask", "allow"] as const).flatMap((list) =>
    itemsOf(valueAt(json.value, "permissions", list)).flatMap((text, index) =>
      typeof text === "string" ? [{ list, text, path: ["permissions", list, index] }] : []
    )
  )
);

/** What is wrong with a rule, for the shapes that releases are known to reject. */
export function malformation(json: JsonDocument, { text, path }: RuleEntry): Malformation | undefined {
  if (/^\w+\([^()]*$/.test(text)) {
    const fix = unsafeFix(replace(json.valueExtent(path), JSON.stringify(`${text})`)));
    if (text.endsWith("(")) return { what: "lacks its closing bracket", help: "write `Tool` or `Tool(pattern)`" };
    return { what: "lacks its closing bracket", help: `write ${code(`${text})`)}`, fix };
  }
  return undefined;
}

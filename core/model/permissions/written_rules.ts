import { type Fix, replace, unsafeFix } from "../../base/edit.ts";
import { once } from "../../base/once.ts";
import { code } from "../../base/text.ts";
import { itemsOf, valueAt } from "../../base/values.ts";
import type { JsonDocument, JsonPath } from "../../syntax/json.ts";
import { KNOWN_TOOLS } from "../../tables/tools.ts";

/** The keys under `permissions` that hold rules. */
export const RULE_LISTS = ["deny", "ask", "allow"] as const;

/** A text in one of the lists of permission rules, well-formed or not. */
export interface RuleEntry {
  readonly list: typeof RULE_LISTS[number];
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
  RULE_LISTS.flatMap((list) =>
    itemsOf(valueAt(json.value, "permissions", list)).flatMap((text, index) =>
      typeof text === "string" ? [{ list, text, path: ["permissions", list, index] }] : []
    )
  )
);

/** What is wrong with a rule, for the shapes that releases are known to reject. */
export function malformation(json: JsonDocument, { list, text, path }: RuleEntry): Malformation | undefined {
  const write = (meant: string): Pick<Malformation, "help" | "fix"> => ({
    help: `write ${code(meant)}`,
    // A fix must not grant what was not granted.
    fix: list === "allow" ? undefined : unsafeFix(replace(json.valueExtent(path), JSON.stringify(meant))),
  });
  const help = "write `Tool` or `Tool(pattern)`";
  if (/^\w+\([^()]*$/.test(text)) {
    return { what: "lacks its closing bracket", ...text.endsWith("(") ? { help } : write(`${text})`) };
  }
  if (/^\w+\(\)$/.test(text)) return { what: "has empty brackets", help };
  const name = /^[a-z][A-Za-z]*(?=\(|$)/.exec(text)?.[0];
  if (name === undefined) return undefined;
  const tool = KNOWN_TOOLS.find((known) => known.toLowerCase() === name.toLowerCase());
  return { what: "starts with a small letter", ...tool ? write(tool + text.slice(name.length)) : { help } };
}

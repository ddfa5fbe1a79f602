import { once } from "../../base/once.ts";
import type { Extent } from "../../base/position.ts";
import { itemsOf, valueAt } from "../../base/values.ts";
import type { JsonDocument, JsonPath } from "../../syntax/json.ts";
import { parsePermissionRule, type PermissionRule } from "../../syntax/permission.ts";

/** The keys under `permissions` that hold rules. */
export const RULE_LISTS = ["deny", "ask", "allow"] as const;

/** A string in one of the lists of permission rules, well-formed or not. */
export interface RuleText {
  readonly list: typeof RULE_LISTS[number];
  readonly text: string;
}

/** A {@link RuleText} with its place in a settings file. */
export interface RuleEntry extends RuleText {
  readonly path: JsonPath;
  /** Of the JSON string, quotes included. */
  extent(): Extent;
}

/** An entry of the form `Tool` or `Tool(specifier)`. */
export interface WrittenRule extends PermissionRule, RuleEntry {}

/** The strings in a settings file's lists of permission rules. */
export const ruleEntries: (json: JsonDocument) => readonly RuleEntry[] = once((json: JsonDocument) =>
  RULE_LISTS.flatMap((list) =>
    itemsOf(valueAt(json.value, "permissions", list)).flatMap((text, index) => {
      const path = ["permissions", list, index];
      return typeof text === "string" ? [{ list, text, path, extent: () => json.valueExtent(path) }] : [];
    })
  )
);

/** The entries that have the form of a rule, whether or not a release reads them. */
export const writtenRules: (json: JsonDocument) => readonly WrittenRule[] = once((json: JsonDocument) =>
  ruleEntries(json).flatMap((entry) => {
    const rule = parsePermissionRule(entry.text);
    return rule ? [{ ...rule, ...entry }] : [];
  })
);

/** Whether a path in a settings file leads to one of the lists of rules, or into it. */
export function isRuleList([key, list]: JsonPath): boolean {
  return key === "permissions" && RULE_LISTS.some((name) => name === list);
}

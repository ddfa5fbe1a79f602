import type { JsonDocument } from "../parse/json.ts";
import { parsePermissionRule, type PermissionRule } from "../parse/permission.ts";
import type { Extent } from "../parse/position.ts";
import { itemsOf, valueAt } from "../values.ts";

/** A well-formed permission rule in a settings file. */
export interface WrittenRule extends PermissionRule {
  readonly list: "deny" | "ask" | "allow";
  readonly text: string;
  /** Of the JSON string, quotes included. */
  extent(): Extent;
}

/** The well-formed permission rules of a settings file. */
export function writtenRules(json: JsonDocument): WrittenRule[] {
  return (["deny", "ask", "allow"] as const).flatMap((list) =>
    itemsOf(valueAt(json.value, "permissions", list)).flatMap((text, index) => {
      const rule = typeof text === "string" ? parsePermissionRule(text) : undefined;
      return rule
        ? [{ ...rule, list, text: text as string, extent: () => json.valueExtent(["permissions", list, index]) }]
        : [];
    })
  );
}

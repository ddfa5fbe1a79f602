import { type Edit, replace } from "../../../base/edit.ts";
import { once } from "../../../base/once.ts";
import type { Extent } from "../../../base/position.ts";
import { ruleEntries, type RuleEntry } from "../../../model/permissions/written_rules.ts";
import type { JsonDocument } from "../../../syntax/json.ts";
import { formatPermissionRule, parsePermissionRule, type PermissionRule } from "../../../syntax/permission.ts";
import type { SettingsFile } from "../../../workspace/workspace.ts";
import type { Severity } from "../../rule.ts";
import { json, SETTINGS } from "../_examples.ts";

/** A well-formed permission rule in a settings file. */
export interface WrittenRule extends PermissionRule, RuleEntry {
  /** Of the JSON string, quotes included. */
  extent(): Extent;
}

/** The well-formed permission rules of a settings file. */
export const writtenRules: (json: JsonDocument) => readonly WrittenRule[] = once((json: JsonDocument) =>
  ruleEntries(json).flatMap((entry) => {
    const rule = parsePermissionRule(entry.text);
    return rule ? [{ ...rule, ...entry, extent: () => json.valueExtent(entry.path) }] : [];
  })
);

/** Whether a list has this rule, or one for the whole tool. A leading `./` makes no difference. */
export function hasRule(
  rules: readonly WrittenRule[],
  list: WrittenRule["list"],
  tool: string,
  specifier: string | undefined,
): boolean {
  return [undefined, specifier].some((specifier) => keysOf(rules).has(keyOf({ list, tool, specifier })));
}

const keysOf = once((rules: readonly WrittenRule[]) => new Set(rules.map(keyOf)));

function keyOf({ list, tool, specifier }: PermissionRule & Pick<WrittenRule, "list">): string {
  return `${list} ${formatPermissionRule({ tool, specifier: specifier?.replace(/^\.\//, "") })}`;
}

/** How grave it is that a rule does nothing. An idle allow rule loses no restriction. */
export function idleSeverity({ list }: RuleEntry): Severity {
  return list === "allow" ? "warning" : "error";
}

/** The edit that puts another rule in a rule's place. */
export function rewrite(rule: WrittenRule, text: string): Edit {
  return replace(rule.extent(), JSON.stringify(text));
}

/** Whether a file holds the policy that an administrator installs as managed settings. */
export function isManagedPolicy({ file, project }: SettingsFile): boolean {
  return !project && file.name === "managed.json";
}

/** The files of an example whose settings have these deny rules. */
export function denying(...deny: string[]): Record<string, string> {
  return { [SETTINGS]: json({ permissions: { deny } }) };
}

import { once } from "../../base/once.ts";
import type { Release } from "../../tables/releases/release.ts";
import { setting, type SettingsLayer } from "../settings/settings.ts";
import { ruleFlaw } from "./rule_flaws.ts";
import { type WrittenRule, writtenRules } from "./written_rules.ts";

/** A permission rule with the settings that hold it. */
export interface SessionRule extends WrittenRule {
  readonly from: SettingsLayer;
}

/** The rules of one list in a session's settings, strongest layer first, whether or not the release reads each. */
export function listedRules(settings: readonly SettingsLayer[], list: WrittenRule["list"]): SessionRule[] {
  return settings.flatMap((from) =>
    writtenRules(from.json).filter((rule) => rule.list === list).map((rule) => ({ ...rule, from }))
  );
}

/** The rules of one list that are in effect in a session. */
export function rulesInEffect(
  settings: readonly SettingsLayer[],
  list: WrittenRule["list"],
  release: Release,
): SessionRule[] {
  return listedRules(rulingSettings(settings), list).filter((rule) => !ruleFlaw(rule, release));
}

/** The settings whose rules count: all of them, unless managed settings allow only their own. */
export const rulingSettings: (settings: readonly SettingsLayer[]) => readonly SettingsLayer[] = once((settings) => {
  const managed = settings.filter(({ layer }) => layer === "managed");
  return setting(managed, "allowManagedPermissionRulesOnly") === true ? managed : settings;
});

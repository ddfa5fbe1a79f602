import { valueAt } from "../../base/values.ts";
import { ruleFlaw } from "../../model/permissions/rule_flaws.ts";
import { ruleEntries, type RuleEntry } from "../../model/permissions/written_rules.ts";
import { keptOf } from "../../model/settings/dropped.ts";
import type { SettingsFile } from "../../model/settings/files.ts";
import { isIgnored } from "../../model/settings/flaws.ts";
import { isRestriction, keysInside, tooNewKeys, writtenKeys } from "../../model/settings/keys.ts";
import { isAgentRule, parsePermissionRule } from "../../syntax/permission.ts";
import type { Release } from "../../tables/releases/release.ts";
import { knownIds } from "../../workspace/agents.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Outcome } from "./matrix.ts";
import { inactive, lostWith, type Subject } from "./subject.ts";

const DROPPED = inactive("ignored in this file");

/** A row for a settings file, and one for each key that restricts something, and one for each deny rule. */
export function settingsRows(settings: SettingsFile, workspace: Workspace): Subject[] {
  const { file, json } = settings;
  return [
    {
      kind: "settings",
      name: `${file.parent!.name}/${file.name}`,
      file,
      at: (release) => isIgnored(settings, release) ? inactive("ignored") : { active: true, status: "read", facts: {} },
    },
    ...writtenKeys(json).filter(({ key, path }) => key && isRestriction(key) && keysInside(path).length === 0)
      .map(({ path }): Subject => ({
        kind: "settings",
        name: `key ${path.join(".")}`,
        file,
        extent: { start: json.keyExtent(path).start, end: json.valueExtent(path).end },
        at: (release) => isIgnored(settings, release) ? lostWith("file") : keyOutcome(settings, path, release),
      })),
    ...ruleEntries(json).filter(({ list }) => list === "deny").map((rule): Subject => ({
      kind: "rule",
      name: `deny ${rule.text}`,
      file,
      extent: rule.extent(),
      at: (release) =>
        isIgnored(settings, release)
          ? lostWith("file")
          : isDropped(settings, ["permissions", "deny"], release)
          ? DROPPED
          : ruleOutcome(rule, workspace, release),
    })),
  ];
}

function isDropped(settings: SettingsFile, path: readonly string[], release: Release): boolean {
  return valueAt(keptOf(settings, release).value, ...path) === undefined;
}

function keyOutcome(settings: SettingsFile, path: readonly string[], release: Release): Outcome {
  if (isDropped(settings, path, release)) return DROPPED;
  const isNew = tooNewKeys(settings, release).some((key) => `${path.join(".")}.`.startsWith(`${key.path}.`));
  return isNew ? inactive("ignored: it does not exist yet") : { active: true, status: "read", facts: {} };
}

function ruleOutcome(entry: RuleEntry, workspace: Workspace, release: Release): Outcome {
  const flaw = ruleFlaw(entry, release);
  if (flaw) return inactive(`ignored: ${flaw.reason}`);
  const rule = parsePermissionRule(entry.text);
  const specifier = rule?.specifier;
  const named = specifier && specifier !== "*" && isAgentRule(rule);
  const ids = named && knownIds(workspace, release).filter((id) => id === specifier);
  return { active: true, status: "read", facts: ids ? { "matches agents": ids } : {} };
}

import { ruleFlaw } from "../../model/permissions/rule_flaws.ts";
import { ruleEntries, type RuleEntry } from "../../model/permissions/written_rules.ts";
import type { SettingsFile } from "../../model/settings/files.ts";
import { isIgnored } from "../../model/settings/flaws.ts";
import { isAgentRule, parsePermissionRule } from "../../syntax/permission.ts";
import type { Release } from "../../tables/releases/release.ts";
import { knownIds } from "../../workspace/agents.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Outcome } from "./matrix.ts";
import { inactive, lostWith, type Subject } from "./subject.ts";

/** A row for a settings file, and one for each of its deny rules. */
export function settingsRows(settings: SettingsFile, workspace: Workspace): Subject[] {
  const { file, json } = settings;
  return [
    {
      kind: "settings",
      name: `${file.parent!.name}/${file.name}`,
      file,
      at: (release) => isIgnored(settings, release) ? inactive("ignored") : { active: true, status: "read", facts: {} },
    },
    ...ruleEntries(json).filter(({ list }) => list === "deny").map((rule): Subject => ({
      kind: "rule",
      name: `deny ${rule.text}`,
      file,
      extent: rule.extent(),
      at: (release) => isIgnored(settings, release) ? lostWith("file") : ruleOutcome(rule, workspace, release),
    })),
  ];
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

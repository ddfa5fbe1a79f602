import { type WrittenRule, writtenRules } from "../../lint/rules/permissions/_permissions.ts";
import { settingsFlaws } from "../../model/settings/flaws.ts";
import { isAgentRule } from "../../syntax/permission.ts";
import { agentRuleSpelling, bashRuleWildcards } from "../../tables/gates/permissions.ts";
import type { Release } from "../../tables/releases/release.ts";
import { knownIds } from "../../workspace/agents.ts";
import type { SettingsFile, Workspace } from "../../workspace/workspace.ts";
import type { Outcome } from "./matrix.ts";
import { inactive, lostWith, type Subject } from "./subject.ts";

/** A row for a settings file, and one for each of its deny rules. */
export function settingsRows(settings: SettingsFile, workspace: Workspace): Subject[] {
  const { file, json } = settings;
  const isVoid = (release: Release): boolean => settingsFlaws(json, release).length > 0;
  return [
    {
      kind: "settings",
      name: `${file.parent!.name}/${file.name}`,
      file,
      at: (release) => isVoid(release) ? inactive("ignored") : { active: true, status: "read", facts: {} },
    },
    ...writtenRules(json).filter(({ list }) => list === "deny").map((rule): Subject => ({
      kind: "rule",
      name: `deny ${rule.text}`,
      file,
      extent: rule.extent(),
      at: (release) => isVoid(release) ? lostWith("file") : ruleOutcome(rule, workspace, release),
    })),
  ];
}

function ruleOutcome(rule: WrittenRule, workspace: Workspace, release: Release): Outcome {
  const { tool, specifier = "" } = rule;
  if (tool === "Agent" && specifier && !release.read(agentRuleSpelling)) {
    return inactive("ignored: the tool is still called Task");
  }
  if (
    tool === "Bash" && specifier !== "*" && specifier.replace(/:\*$/, "").includes("*") &&
    !release.read(bashRuleWildcards)
  ) {
    return inactive("ignored: * is no wildcard");
  }
  const named = isAgentRule(rule) && specifier && specifier !== "*";
  const ids = named && knownIds(workspace, release).filter((id) => id === specifier);
  return { active: true, status: "read", facts: ids ? { "matches agents": ids } : {} };
}

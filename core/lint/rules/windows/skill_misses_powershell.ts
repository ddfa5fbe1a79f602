import { code, listed } from "../../../base/text.ts";
import { powerShellTwins } from "../../../generate/derived/twins.ts";
import { lacksBash } from "../../../model/session/effective/shells.ts";
import { whyIgnored } from "../../../model/skills/fields.ts";
import { inlineCommands } from "../../../model/skills/inline_shell.ts";
import { loadedSkill, skillField, type SkillFile } from "../../../model/skills/skill.ts";
import { entryPlace } from "../../../model/written_fields.ts";
import { splitTools } from "../../../syntax/tool_list.ts";
import type { Release } from "../../../tables/releases/release.ts";
import type { Rule } from "../../rule.ts";
import { decideIn, type PolicyFiles } from "../permissions/_policies.ts";
import { markdownSkills, skillExample } from "../skills/_skills.ts";
import { addEntries, bashAlone, mayUsePowerShell } from "./_shell_tools.ts";

const TEXT = "The linter says: !`npm run lint`";
const NO_SETTINGS: PolicyFiles = [];

export const skillMissesPowerShell: Rule<SkillFile> = {
  id: "skill-misses-powershell",
  title: "Skill's tools name Bash alone",
  severity: "warning",
  platforms: ["windows"],
  summary: "A skill or command that lists `Bash` and not `PowerShell` in `allowed-tools` or `disallowed-tools`.",
  why: "On Windows without Git Bash, every command goes through the PowerShell tool, which an entry for `Bash` does " +
    "not allow. Claude's own commands then need approval, which is a note, and an inline command that is not read-only makes the " +
    "whole skill fail. An entry for `Bash` in `disallowed-tools` leaves Claude the PowerShell tool.",
  bad: skillExample(TEXT, "allowed-tools: Bash(npm run lint)"),
  good: skillExample(TEXT, "allowed-tools: Bash(npm run lint), PowerShell(npm run lint)"),
  subjects: markdownSkills,
  *check(skill, release) {
    const { file, kind } = skill;
    if (!file.text?.includes("Bash") || !loadedSkill(skill, release)) return;
    for (const [key, list] of [["allowed-tools", "allow"], ["disallowed-tools", "deny"]] as const) {
      const entries = bashAlone(splitTools(skillField(skill, key, release)));
      if (entries.length === 0 || whyIgnored(skill, key, release)) continue;
      if (list === "allow" ? !lacksBash(release) : !mayUsePowerShell(release)) continue;
      const twins = [...new Set(entries.flatMap((entry) => powerShellTwins(list, entry).rules))];
      const onlyAsks = list === "allow" &&
        inlineCommands(file, release).every(({ command }) => needsNoRule(command, release));
      const loss = list === "deny"
        ? "leaves Claude the PowerShell tool"
        : onlyAsks
        ? "does not pre-approve the commands that Claude runs with the PowerShell tool"
        : "fails unless its inline commands are read-only, since PowerShell runs them";
      const examples = twins.length > 0 ? `, such as ${listed(twins.slice(0, 2).map(code))}` : "";
      yield {
        file,
        extent: entryPlace(file, key, entries[0]),
        message: `This ${kind} ${loss}: ${code(key)} names Bash alone`,
        help: twins.includes("PowerShell")
          ? `add \`PowerShell\` to ${code(key)}`
          : `add entries for PowerShell${examples}`,
        severity: onlyAsks ? "note" : "warning",
        // A fix never grants what was not granted.
        fix: list === "deny" ? addEntries(file, key, entries.at(-1)!, twins) : undefined,
      };
    }
  },
};

function needsNoRule(command: string, release: Release): boolean {
  return decideIn(NO_SETTINGS, { text: command, tool: "PowerShell", argument: command }, release).decision === "allow";
}

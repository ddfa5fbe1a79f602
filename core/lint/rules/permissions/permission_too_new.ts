import { safeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { formatPermissionRule } from "../../../syntax/permission.ts";
import { orTarget } from "../../../tables/gates/or_target.ts";
import { agentRuleSpelling, bashRuleWildcards } from "../../../tables/gates/permissions.ts";
import type { SettingsFile } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { denying, hasRule, idleSeverity, rewrite, writtenRules } from "./_permissions.ts";

export const permissionTooNew: Rule<SettingsFile> = {
  id: "permission-too-new",
  severity: "error",
  summary: "A deny or ask rule in a spelling that some target release does not know yet.",
  why: "Releases that call the spawning tool `Task` accept `Agent(name)` and block nothing, while `Task(name)` works " +
    "on all of them. The oldest releases also take a closing `*` in a Bash rule for a plain character.",
  bad: denying("Agent(Explore)", "Bash(git push *)"),
  good: denying("Task(Explore)", "Bash(git push:*)"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check({ file, json }, release) {
    const rules = writtenRules(json).filter(({ list }) => list !== "allow");
    for (const rule of rules) {
      const { tool, specifier, list, text } = rule;
      const idle = `The ${list} rule ${code(text)} stops nothing`;
      if (tool === "Agent" && !hasRule(rules, list, "Task", specifier) && !release.read(agentRuleSpelling)) {
        const meant = formatPermissionRule({ tool: "Task", specifier: specifier === "*" ? undefined : specifier });
        yield {
          file,
          extent: rule.extent(),
          message: `${idle}: the tool is still called \`Task\``,
          help: `write ${code(meant)}, which every release reads`,
          severity: idleSeverity(rule),
          fix: safeFix(rewrite(rule, meant)),
        };
      }
      const prefix = tool === "Bash" && /^([^*]*[^*: ]) ?\*$/.exec(specifier ?? "")?.[1];
      if (prefix && !hasRule(rules, list, tool, `${prefix}:*`) && !release.read(bashRuleWildcards)) {
        yield {
          file,
          extent: rule.extent(),
          message: `${idle}: only \`:*\` is a wildcard`,
          help: orTarget(`write ${code(`Bash(${prefix}:*)`)}`, bashRuleWildcards),
          severity: idleSeverity(rule),
          fix: text.endsWith(" *)") ? safeFix(rewrite(rule, `Bash(${prefix}:*)`)) : undefined,
        };
      }
    }
  },
};

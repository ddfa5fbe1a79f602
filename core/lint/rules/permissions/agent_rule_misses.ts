import { code } from "../../../base/text.ts";
import { ruleFix } from "../../../model/permissions/flaw.ts";
import { parameterOf } from "../../../model/permissions/parameters.ts";
import { writtenRules } from "../../../model/permissions/written_rules.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { isAgentRule } from "../../../syntax/permission.ts";
import { isMcpTool, KNOWN_TOOLS, toolOf } from "../../../tables/tools.ts";
import { knownIds } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent, json, plugin, SETTINGS } from "../_examples.ts";
import { diagnoseName, missFix, missHelp } from "../agents/_references.ts";
import { hasRule } from "./_permissions.ts";

const withDeny = (...deny: string[]): Record<string, string> =>
  plugin({ "agents/review/sec.md": agent("security"), [SETTINGS]: json({ permissions: { deny } }) });

export const agentRuleMisses: Rule<SettingsFile> = {
  id: "agent-rule-misses",
  title: "Permission rule that matches no agent",
  severity: "error",
  summary: "A permission rule `Agent(name)` whose name is no agent's id.",
  why: "A rule must spell the full id exactly, case included, and takes no wildcards. Any other name is accepted " +
    "and blocks nothing. The last part of an id is the agent's `name`, not its file name.",
  bad: withDeny("Task(security)", "Task(kit:review:*)"),
  good: withDeny("Task(kit:review:security)"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check({ file, json }, release, workspace) {
    const rules = writtenRules(json).filter((rule) => isAgentRule(rule) && rule.list !== "allow");
    for (const rule of rules) {
      const { tool, specifier: name, list, text, extent } = rule;
      if (name === undefined || name === "*" || parameterOf(rule)) continue;
      if (knownIds(workspace, release).includes(name)) continue;
      const message = `The ${list} rule ${code(text)} matches no agent`;
      if (isMcpTool(name) || KNOWN_TOOLS.includes(toolOf(name))) {
        if (hasRule(json, { list, text: name })) continue;
        yield {
          file,
          extent: extent(),
          message: `${message}: ${code(name)} is a tool`,
          help: `write ${code(name)}, which applies to the main conversation and to every subagent`,
          severity: "warning",
          fix: isMcpTool(name) ? ruleFix(rule, { meant: name }) : undefined,
        };
        continue;
      }
      if (name.includes("*")) {
        const help = "list each full id; in muster.yaml a `*` is expanded for you";
        yield { file, extent: extent(), message: `${message}: \`*\` is not a wildcard here`, help };
        continue;
      }
      const miss = diagnoseName(name, undefined, workspace, release);
      if (!miss || rules.some((other) => other.list === list && other.specifier === miss.meant)) continue;
      const help = missHelp(miss, (id) => `${tool}(${id})`);
      yield {
        file,
        extent: extent(),
        message: `${message} in these files: none has exactly this id`,
        help,
        severity: miss.severity,
        isAbsence: miss.isAbsence,
        fix: missFix(miss, extent(), (id) => JSON.stringify(`${tool}(${id})`)),
      };
    }
  },
};

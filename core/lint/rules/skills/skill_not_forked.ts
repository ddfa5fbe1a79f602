import { unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { idsMeantBy } from "../../../model/agents/lookup.ts";
import { fieldExtent, writtenField } from "../../../model/written_fields.ts";
import { orTarget } from "../../../tables/gates/or_target.ts";
import { pluginSkillsFork } from "../../../tables/gates/skills.ts";
import { knownIds } from "../../../workspace/agents.ts";
import type { SkillFile } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { agent, markdown } from "../_examples.ts";
import { skillField } from "./_skills.ts";

const withLines = (...lines: string[]): Record<string, string> => ({
  ".claude/agents/sec.md": agent("sec"),
  ".claude/skills/audit/SKILL.md": markdown("description: Audits a change.", ...lines, "agent: sec"),
});

export const skillNotForked: Rule<SkillFile> = {
  id: "skill-not-forked",
  severity: "error",
  summary: "A skill or command that is meant for a subagent and runs in the main conversation.",
  why: "`agent` counts only beside `context: fork`, and older releases fork nothing that comes from a plugin. The " +
    "text then runs with the conversation's tools, not the agent's.",
  bad: withLines(),
  good: withLines("context: fork"),
  subjects: ({ skillFiles }) => skillFiles,
  *check({ file, plugin }, release, workspace) {
    const name = skillField(file, "agent", release);
    if (skillField(file, "context", release) === "fork") {
      if (!plugin || release.read(pluginSkillsFork)) return;
      yield {
        file,
        extent: fieldExtent(file, "context"),
        message: "This runs in the main conversation: a plugin's skills and commands are not forked yet",
        help: orTarget("have the text ask for a subagent", pluginSkillsFork),
        severity: name ? "error" : "warning",
      };
    } else if (name) {
      const extent = fieldExtent(file, "agent")!;
      // Other tools give `agent` a meaning of their own, in files that they share with Claude Code.
      const isAgent = idsMeantBy(name, knownIds(workspace, release)).length > 0;
      const insertion = { start: extent.start, end: extent.start, text: "context: fork\n" };
      yield {
        file,
        extent,
        message: `This runs in the main conversation, not as ${code(name)}: \`agent\` needs \`context: fork\``,
        help: "write `context: fork`, or take out `agent`",
        severity: isAgent ? "error" : "warning",
        fix: isAgent && !writtenField(file, "context") ? unsafeFix(insertion) : undefined,
      };
    }
  },
};

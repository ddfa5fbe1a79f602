import { unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { idsMeantBy } from "../../../model/agents/lookup.ts";
import { forkOf } from "../../../model/skills/fork.ts";
import { loadedSkill, type SkillFile } from "../../../model/skills/skill.ts";
import { fieldExtent, writtenField } from "../../../model/written_fields.ts";
import { orTarget } from "../../../tables/gates/or_target.ts";
import { pluginSkillsFork } from "../../../tables/gates/skills.ts";
import { knownIds } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent, markdown } from "../_examples.ts";

const withLines = (...lines: string[]): Record<string, string> => ({
  ".claude/agents/sec.md": agent("sec"),
  ".claude/skills/audit/SKILL.md": markdown("description: Audits a change.", ...lines, "agent: sec"),
});

export const skillNotForked: Rule<SkillFile> = {
  id: "skill-not-forked",
  title: "A skill does not run in its subagent",
  severity: "error",
  summary: "A skill or command that is meant for a subagent and runs in the main conversation.",
  why: "`agent` has no effect without `context: fork`, and older releases ignore `context: fork` in a plugin. The " +
    "text then runs with the conversation's tools, not the agent's.",
  bad: withLines(),
  good: withLines("context: fork"),
  subjects: ({ skillFiles }) => skillFiles,
  *check(skill, release, workspace) {
    const { file } = skill;
    if (!writtenField(file, "context") && !writtenField(file, "agent")) return;
    if (!loadedSkill(skill, release)) return;
    const { outcome, agent: name } = forkOf(skill, release);
    if (outcome === "unsupported") {
      yield {
        file,
        extent: fieldExtent(file, "context"),
        message: `This ${skill.kind} runs in the main conversation: \`context: fork\` has no effect in a plugin`,
        help: orTarget("tell Claude in the text to use a subagent", pluginSkillsFork),
        severity: name ? "error" : "warning",
      };
    } else if (outcome === "not-asked" && name && writtenField(file, "agent")) {
      const extent = fieldExtent(file, "agent")!;
      // Other tools give `agent` a meaning of their own, in files that they share with Claude Code.
      const isAgent = idsMeantBy(name, knownIds(workspace, release)).length > 0;
      const insertion = { start: extent.start, end: extent.start, text: "context: fork\n" };
      yield {
        file,
        extent,
        message: `This ${skill.kind} runs in the main conversation, not in ${
          code(name)
        }: \`agent\` needs \`context: fork\``,
        help: "add `context: fork`, or remove `agent`",
        severity: isAgent ? "error" : "warning",
        fix: isAgent && !writtenField(file, "context") ? unsafeFix(insertion) : undefined,
      };
    }
  },
};

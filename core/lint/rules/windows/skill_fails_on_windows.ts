import { lacksBash } from "../../../model/session/effective/shells.ts";
import { inlineCommands } from "../../../model/skills/inline_shell.ts";
import { loadedSkill, skillField, type SkillFile, skillText } from "../../../model/skills/skill.ts";
import { fieldExtent } from "../../../model/written_fields.ts";
import { withoutBash } from "../../../syntax/portability.ts";
import type { Rule } from "../../rule.ts";
import { markdownSkills, skillExample } from "../skills/_skills.ts";
import { explain, gravest } from "./_obstacles.ts";

const TEXT = "The changes are: !`git status --short`";

export const skillFailsOnWindows: Rule<SkillFile> = {
  id: "skill-fails-on-windows",
  title: "Skill's inline command needs Git Bash",
  severity: "error",
  platforms: ["windows"],
  summary: "An inline shell command that cannot run on Windows without Git Bash.",
  why: "Without Git Bash, PowerShell runs each `` !`command` ``, and a command that fails makes the whole skill " +
    "fail. With `shell: bash`, Claude Code refuses the skill before any command runs, which is the error. A skill " +
    "gets one finding.",
  bad: skillExample(TEXT, "shell: bash"),
  good: skillExample(TEXT),
  subjects: markdownSkills,
  *check(skill, release) {
    const { file, kind } = skill;
    const commands = inlineCommands(file, release).filter(({ form }) => form !== "span-end");
    if (commands.length === 0 || !loadedSkill(skill, release) || !lacksBash(release)) return;
    const shell = skillText(skill, "shell", release);
    if (shell === "bash") {
      yield {
        file,
        extent: fieldExtent(file, "shell"),
        message: `This ${kind} fails when it is invoked: \`shell: bash\` needs Git Bash`,
        help: "remove `shell`, and keep to commands that Bash and PowerShell both run",
      };
    }
    if (shell !== undefined) return;
    const named = ["ARGUMENTS", ...String(skillField(skill, "arguments", release) ?? "").match(/\w+/g) ?? []];
    for (const inline of commands) {
      // Claude Code puts in the arguments and its own folders first.
      const line = inline.command.replace(/\$(\w+)/g, (text, name) => named.includes(name) ? "argument" : text);
      const filled = (name: string): "text" | undefined => name.startsWith("CLAUDE_") ? "text" : undefined;
      const obstacle = gravest(withoutBash(line, filled));
      if (!obstacle) continue;
      const { reason, help } = explain(obstacle);
      yield { file, extent: inline, message: `This inline command may fail: ${reason}`, help, severity: "warning" };
      return;
    }
  },
};

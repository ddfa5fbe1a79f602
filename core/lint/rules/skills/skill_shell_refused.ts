import { code } from "../../../base/text.ts";
import { writtenRules } from "../../../model/permissions/written_rules.ts";
import { inlineCommands, whyRefused } from "../../../model/skills/inline_shell.ts";
import { loadedSkill, type SkillFile } from "../../../model/skills/skill.ts";
import type { Rule } from "../../rule.ts";
import { isFenced, lineBefore, markdownSkills, skillExample } from "./_skills.ts";

const TEXT = "The linter says: !`npm run lint`";

export const skillShellRefused: Rule<SkillFile> = {
  id: "skill-shell-refused",
  title: "An inline shell command makes a skill fail",
  severity: "warning",
  summary: "An inline shell command that is not allowed, or an example that Claude Code runs as one.",
  why: "Claude Code runs each `` !`command` `` before Claude sees the skill, even inside a code block. It never asks " +
    "for permission: unless the command is read-only or a rule allows it, the whole skill fails. Only commands that " +
    "plainly need a rule are reported, and a user's own settings may still have one.",
  bad: skillExample(TEXT),
  good: skillExample(TEXT, "allowed-tools: Bash(npm run lint)"),
  subjects: markdownSkills,
  *check(skill, release, { settingsFiles }) {
    const { file, kind, plugin } = skill;
    const commands = inlineCommands(file, release);
    if (commands.length === 0 || !loadedSkill(skill, release)) return;
    const allowed = plugin
      ? []
      : settingsFiles.flatMap(({ json }) => writtenRules(json)).filter(({ list }) => list === "allow");
    for (const inline of commands) {
      const { command, form, start } = inline;
      const about = { file, extent: inline };
      if (form === "span-end") {
        const message = `Claude Code takes the text after this \`!\` for a shell command, and runs it`;
        yield { ...about, message, help: "reword it so that no backtick follows a `!` that stands after a space" };
        continue;
      }
      const cause = whyRefused(inline, skill, allowed, release);
      if (!cause) continue;
      const shown = code(command.split("\n")[0]);
      const isExample = form === "inline" && (isFenced(file, start) || /`` $/.test(lineBefore(file, start)));
      const why = cause === "substitution" ? "the permission check refuses `$(…)`" : "nothing here allows it";
      const advice = cause === "substitution"
        ? "move the command into a script, and allow that in `allowed-tools`"
        : `add ${code(ruleFor(command))} to \`allowed-tools\``;
      yield isExample
        ? {
          ...about,
          message:
            `This ${kind} fails when it is invoked: Claude Code runs ${shown} although it is shown as code, and ${why}`,
          help: `if it is an example, describe it in words or move it into a file beside the skill; if not, ${advice}`,
        }
        : { ...about, message: `This ${kind} fails when it is invoked: it runs ${shown}, and ${why}`, help: advice };
    }
  },
};

// The narrowest rule for a command, or for the start of one that takes arguments or goes on with another.
function ruleFor(command: string): string {
  const start = command.split(/\$(?:\d|ARGUMENTS)|\d?>|[|&;\n]/, 1)[0];
  return `Bash(${start === command ? command : `${start.trimEnd()} *`})`;
}

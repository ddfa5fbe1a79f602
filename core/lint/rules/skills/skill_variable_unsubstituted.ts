import { replace, unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { loadedSkill, type SkillFile } from "../../../model/skills/skill.ts";
import { matchesInBody, pathMentions, whyNotSubstituted } from "../../../model/skills/substitution.ts";
import { orTarget } from "../../../tables/gates/or_target.ts";
import type { Rule } from "../../rule.ts";
import { isFenced, markdownSkills, skillExample } from "./_skills.ts";

const withVariable = (name: string): Record<string, string> => ({
  ...skillExample(`Follow \${${name}}/order.md.`),
  ".claude/skills/tidy/order.md": "Newest first.\n",
});

export const skillVariableUnsubstituted: Rule<SkillFile> = {
  id: "skill-variable-unsubstituted",
  title: "A variable in a skill is not substituted",
  severity: "warning",
  summary: "A variable in the text of a skill or command that reaches Claude as written.",
  why: "Claude Code substitutes `$ARGUMENTS` and a few `${CLAUDE_…}` variables, each in exactly that form and only " +
    "where it applies. A skill may also be explaining a variable, so a path is reported only when its file exists.",
  bad: withVariable("CLAUDE_PLUGIN_ROOT"),
  good: withVariable("CLAUDE_SKILL_DIR"),
  subjects: markdownSkills,
  *check(skill, release) {
    const { file } = skill;
    const reported = new Set<string>();
    for (const { name, path, hasBraces, extent } of pathMentions(file)) {
      const written = file.text!.slice(extent.start, extent.end);
      const folder = [...file.parent!.upwards()].find((folder) => folder.at(path).isFile);
      const ignored = folder && whyNotSubstituted(skill, name, release);
      // A hook's command, which a skill may show, does get these from its environment.
      if (!folder || hasBraces && !ignored || reported.has(written) || /"command":/.test(file.text!)) continue;
      if (!loadedSkill(skill, release)) return;
      reported.add(written);
      const isBeside = file.name === "SKILL.md" && folder === file.parent && name !== "CLAUDE_SKILL_DIR";
      const meant = !ignored
        ? name
        : isBeside
        ? "CLAUDE_SKILL_DIR"
        : skill.plugin?.folder === folder && "CLAUDE_PLUGIN_ROOT";
      const advice = meant && meant !== name || !ignored ? `write \`\${${meant}}\`` : "write the path without it";
      yield {
        file,
        extent,
        message: `Claude gets ${code(written)} as written: ${ignored?.reason ?? "it is substituted only with braces"}`,
        help: orTarget(advice, ignored?.worksWith),
      };
    }
    if (file.text?.includes("$ARGUMENTS")) return;
    for (
      const { 0: written, index } of matchesInBody(
        file,
        /\$\{ARGUMENTS\}|\$(arguments|Arguments|ARGUMENT)\b|\{\{ ?args ?\}\}/g,
      )
    ) {
      if (isFenced(file, index) && written !== "${ARGUMENTS}" || !loadedSkill(skill, release)) continue;
      const extent = { start: index, end: index + written.length };
      const message = `Claude gets ${code(written)} as written, with the arguments at the end of the text`;
      yield { file, extent, message, help: "write `$ARGUMENTS`", fix: unsafeFix(replace(extent, "$ARGUMENTS")) };
    }
  },
};

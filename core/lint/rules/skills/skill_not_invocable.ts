import { code } from "../../../base/text.ts";
import { isSlashCommand, isUserOnly, skillFlag } from "../../../model/skills/fields.ts";
import { loadedSkill, type SkillFile } from "../../../model/skills/skill.ts";
import { fieldExtent, writtenField } from "../../../model/written_fields.ts";
import type { Rule } from "../../rule.ts";
import { markdownSkills, skillExample } from "./_skills.ts";

export const skillNotInvocable: Rule<SkillFile> = {
  id: "skill-not-invocable",
  title: "A skill cannot be invoked",
  severity: "warning",
  summary: "A skill or command that neither a user nor Claude may invoke, or whose name cannot be typed.",
  why: "`user-invocable: false` leaves a skill to Claude, and `disable-model-invocation: true` leaves it to users. " +
    "With both, it can only be read as a file. A slash command's name ends at the first space.",
  bad: skillExample("Sort the entries.", "user-invocable: false", "disable-model-invocation: true"),
  good: skillExample("Sort the entries.", "user-invocable: false"),
  subjects: (workspace) =>
    markdownSkills(workspace).filter(({ file }) => /\s/.test(file.path) || writtenField(file, "user-invocable")),
  *check(found, release) {
    const skill = loadedSkill(found, release);
    if (!skill) return;
    const { id, kind, file } = skill;
    if (skillFlag(skill, "user-invocable", release) === false) {
      if (!isUserOnly(skill, release)) return;
      yield {
        file,
        extent: fieldExtent(file, "user-invocable"),
        message: `Neither a user nor Claude can invoke this ${kind}`,
        help: "remove `user-invocable` or `disable-model-invocation`",
      };
    } else if (/\s/.test(id.slice(skill.plugin?.name.length ?? 0)) && !isSlashCommand(skill, release)) {
      // A space in the plugin's name costs the whole plugin, which is reported as such.
      const message = `${code(id)} is not offered as a slash command: its name contains a space`;
      yield { file, message, help: "use hyphens in the names of its file and folders" };
    }
  },
};

import { relative } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import { loadedIn, type SkillTree } from "../../../workspace/skills.ts";
import type { Rule } from "../../rule.ts";
import { markdown } from "../_examples.ts";

const TEXT = markdown("description: Deploys the service.");

export const skillNameConflict: Rule<SkillTree> = {
  id: "skill-name-conflict",
  title: "Two skills or commands have one name",
  severity: "warning",
  summary: "A skill or command with the name of another beside it.",
  why: "Skills and commands share one set of names, and only one of two runs. In a project the skill wins, and in a " +
    "plugin the command.",
  bad: { ".claude/skills/deploy/SKILL.md": TEXT, ".claude/commands/deploy.md": TEXT },
  good: { ".claude/skills/deploy/SKILL.md": TEXT },
  subjects: ({ skillTrees }) => skillTrees,
  *check(tree, release) {
    const { notLoaded } = loadedIn(tree, release);
    for (const { skill: { id, kind, file, content }, winner } of notLoaded) {
      const other = code(relative(tree.file.path, winner.file.path));
      const message = `${code(`/${id}`)} never runs this ${kind}: ${other} has the same name and takes precedence`;
      yield { file, extent: content?.extent, message, help: "rename one of the two, or delete one" };
    }
  },
};

import { relative } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import { replacesBuiltin } from "../../../model/skills/skills.ts";
import { loadedIn, type SkillTree } from "../../../workspace/skills.ts";
import type { Rule } from "../../rule.ts";
import { markdown } from "../_examples.ts";

const TEXT = markdown("description: Deploys the service.");

export const skillNameConflict: Rule<SkillTree> = {
  id: "skill-name-conflict",
  title: "Two skills or commands have one name",
  severity: "warning",
  summary: "A skill or command with the name of another beside it, or of a built-in command.",
  why: "Skills and commands share one set of names, and only one of two runs. In a project the skill wins, and in a " +
    "plugin the command. A project's own `/compact` takes the place of Claude Code's. Replacing a bundled skill or " +
    "prompt, such as `/review`, is common and is not reported.",
  bad: { ".claude/skills/deploy/SKILL.md": TEXT, ".claude/commands/deploy.md": TEXT },
  good: { ".claude/skills/deploy/SKILL.md": TEXT },
  subjects: ({ skillTrees }) => skillTrees,
  *check(tree, release) {
    const { loaded, notLoaded } = loadedIn(tree, release);
    for (const { skill: { id, kind, file, content }, winner } of notLoaded) {
      const other = code(relative(tree.file.path, winner.file.path));
      const message = `${code(`/${id}`)} never runs this ${kind}: ${other} has the same name and takes precedence`;
      yield { file, extent: content?.extent, message, help: "rename one of the two, or delete one" };
    }
    for (const { id, kind, file } of loaded.filter((skill) => replacesBuiltin(skill, release))) {
      const message = `This ${kind} has the name of Claude Code's own ${
        code(`/${id}`)
      }, so only one of the two can be typed`;
      yield { file, message, help: `rename its ${kind === "skill" ? "folder" : "file"}` };
    }
  },
};

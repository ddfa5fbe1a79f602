import { nearest } from "../../../base/nearest.ts";
import { isWithin } from "../../../base/path.ts";
import type { Extent } from "../../../base/position.ts";
import { code } from "../../../base/text.ts";
import { groupBy } from "../../../base/values.ts";
import { loadedSkill, type SkillFile } from "../../../model/skills/skill.ts";
import { matchesInBody, pathMentions } from "../../../model/skills/substitution.ts";
import type { Entry } from "../../../source/entry.ts";
import { isGitIgnored } from "../../../workspace/gitignore.ts";
import type { Rule } from "../../rule.ts";
import { isFenced, isInlineCode, lineBefore, markdownSkills, skillExample } from "./_skills.ts";

interface Reference {
  readonly target: Entry;
  readonly extent: Extent;
}

const linking = (path: string): Record<string, string> => ({
  ...skillExample(`Sort the entries as [the guide](${path}) says.`),
  ".claude/skills/tidy/references/order.md": "Newest first.\n",
});

export const skillFileMissing: Rule<SkillFile> = {
  id: "skill-file-missing",
  title: "A skill refers to a file that does not exist",
  severity: "warning",
  summary: "A link, or a path from `${CLAUDE_SKILL_DIR}` or `${CLAUDE_PLUGIN_ROOT}`, that leads to no file.",
  why: "Claude tries to read or run the file, fails, and goes on without it. A link starts from the skill's folder. " +
    "Links in code, files that git ignores, and paths that exist from a folder further up are not reported.",
  bad: linking("references/ordering.md"),
  good: linking("references/order.md"),
  subjects: markdownSkills,
  *check(skill, release) {
    const { file, kind } = skill;
    const missing = [...links(skill), ...variablePaths(skill)]
      .filter(({ target }) => !target.stat && !isGitIgnored(target));
    if (missing.length === 0 || !loadedSkill(skill, release)) return;
    for (const [target, [{ extent }]] of groupBy(missing, ({ target }) => target)) {
      const meant = nearest(target.name, target.parent!.children.map(({ name }) => name));
      const shown = code(file.text!.slice(extent.start, extent.end));
      yield {
        file,
        extent,
        message: `This ${kind} refers to ${shown}, which does not exist`,
        help: meant ? `did you mean ${code(meant)}?` : "add the file, or remove the reference",
        isAbsence: true,
      };
    }
  },
};

function links({ file }: SkillFile): Reference[] {
  if (file.name !== "SKILL.md" || !file.text?.includes("](")) return [];
  const folder = file.parent!;
  return matchesInBody(file, /\]\(([\w.][\w./-]*\.[a-z]\w{0,4})(?:#[^\s)]*)?\)/g).flatMap(({ 1: path, index }) => {
    const target = folder.at(path);
    if (target.stat || !/^\.|\/|\.md$/.test(path) || /^[\w-]+\.\w+\/|^path\//.test(path)) return [];
    const isCode = isFenced(file, index) || isInlineCode(file, index);
    if (isCode || [...folder.upwards()].some((above) => above.at(path).stat)) return [];
    return [{ target, extent: { start: index + 2, end: index + 2 + path.length } }];
  });
}

// In a code block such a path is often an example, unless the folder that it names is there.
function variablePaths({ file, plugin }: SkillFile): Reference[] {
  return pathMentions(file).flatMap(({ name, path, extent }) => {
    const base = name === "CLAUDE_PLUGIN_ROOT"
      ? plugin?.folder
      : name === "CLAUDE_SKILL_DIR" && file.name === "SKILL.md"
      ? file.parent
      : undefined;
    const target = base?.at(path);
    if (!target || !/\.\w+$/.test(path) || !isWithin((plugin?.folder ?? base!).path, target.path)) return [];
    const isRun = /(^|\s)!`[^`]*$/.test(lineBefore(file, extent.start)) && !isFenced(file, extent.start);
    const isExample = target.parent === base || !target.parent!.isFolder;
    return isRun || !isExample ? [{ target, extent: { start: extent.start, end: extent.end + 1 + path.length } }] : [];
  });
}

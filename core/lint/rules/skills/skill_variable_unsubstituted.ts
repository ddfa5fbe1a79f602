import { replace, unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { loadedSkill, type SkillFile } from "../../../model/skills/skill.ts";
import {
  argumentPlaceholders,
  matchesInBody,
  pathMentions,
  whyNotSubstituted,
} from "../../../model/skills/substitution.ts";
import { fieldSpan } from "../../../model/written_fields.ts";
import { orTarget } from "../../../tables/gates/or_target.ts";
import type { Release } from "../../../tables/releases/release.ts";
import type { Problem, Rule } from "../../rule.ts";
import { takesArguments } from "./_arguments.ts";
import { isFenced, isInlineCode, markdownSkills, skillExample } from "./_skills.ts";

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
    "where it applies. A skill may also be explaining a variable, so a path is reported only when its file exists. " +
    "Placeholders such as `{{args}}`, or `{{file}}` for an argument that the frontmatter names, are never filled in.",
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
    if (!file.text?.includes("$ARGUMENTS")) yield* argumentLookalikes(skill, release);
  },
};

/** What other tools and template languages write for arguments. */
function* argumentLookalikes(skill: SkillFile, release: Release): Generator<Problem> {
  const { file } = skill;
  const pattern = /\$\{ARGUMENTS\}|\$(?:arguments|Arguments|ARGUMENT)\b|(?<!\$)\{\{\{? ?([\w-]+) ?\}\}\}?/g;
  const reported = new Set<string>();
  for (const { 0: written, 1: name, index } of matchesInBody(file, pattern)) {
    if (isFenced(file, index) && written !== "${ARGUMENTS}") continue;
    const isAll = name === undefined || /^arg(?:ument)?s?$/i.test(name);
    // A skill may be explaining a template language.
    if (name !== undefined && (isInlineCode(file, index) && !takesArguments(skill) || reported.has(name))) continue;
    if (!isAll && (!namesOneArgument(skill, name) || argumentPlaceholders(file, release).length > 0)) continue;
    if (!loadedSkill(skill, release)) return;
    if (!isAll) reported.add(name);
    const extent = { start: index, end: index + written.length };
    yield {
      file,
      extent,
      message: `Claude gets ${code(written)} as written, with the arguments at the end of the text`,
      help: isAll
        ? "write `$ARGUMENTS`"
        : "write `$ARGUMENTS` for all arguments, or `$0` for the first, `$1` for the second",
      fix: isAll ? unsafeFix(replace(extent, "$ARGUMENTS")) : undefined,
    };
  }
}

/** Whether a name is that of a numbered argument, or of one that the frontmatter lists. */
function namesOneArgument(skill: SkillFile, name: string): boolean {
  if (/^arg(?:ument)?_?\d$/i.test(name)) return takesArguments(skill);
  const listed = new RegExp(`(?:[<[]|(?:^:|\\bname:|,|^ *-) )${name}(?:[>\\],]|\\s*$)`, "m");
  return ["argument-hint", "arguments"].some((key) => {
    const extent = fieldSpan(skill.file, key);
    return extent !== undefined && listed.test(skill.file.text!.slice(extent.start, extent.end));
  });
}

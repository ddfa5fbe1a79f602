import { replace, unsafeFix } from "../../../base/edit.ts";
import { loadedSkill, type SkillFile } from "../../../model/skills/skill.ts";
import { argumentPlaceholders } from "../../../model/skills/substitution.ts";
import { writtenField } from "../../../model/written_fields.ts";
import type { Rule } from "../../rule.ts";
import { literalUse } from "./_arguments.ts";
import { fenceLanguage, markdownSkills } from "./_skills.ts";

const withText = (text: string): Record<string, string> => ({
  ".claude/commands/ship.md": `---\ndescription: Ships a service.\nargument-hint: "[service] [stage]"\n---\n${text}\n`,
});

export const skillArgumentsFromOne: Rule<SkillFile> = {
  id: "skill-arguments-from-one",
  title: "A skill counts its arguments from 1",
  severity: "warning",
  summary: "A skill or command that uses `$1` and never `$0`.",
  why: "Unlike in a shell, `$0` is the first argument and `$1` the second. Every argument lands one place too late, " +
    "and the first is lost.",
  bad: withText("Ship service $1 to stage $2."),
  good: withText("Ship service $0 to stage $1."),
  subjects: markdownSkills,
  *check(skill, release) {
    const { file, kind } = skill;
    const places = argumentPlaceholders(file, release);
    const used = places.filter((place) => !literalUse(skill, place));
    const second = used.find(({ index }) => index === 1);
    if (!second || used.some(({ index }) => index === 0) || file.text!.includes("$ARGUMENTS[0]")) return;
    if (writtenField(file, "arguments") || !loadedSkill(skill, release)) return;
    // Arguments are counted without a gap, and prices are not.
    const indexes = new Set(used.map(({ index }) => index));
    if (Math.max(...indexes) > indexes.size) return;
    const hasHint = writtenField(file, "argument-hint") !== undefined;
    if (!hasHint && kind === "skill" && places.some((place) => literalUse(skill, place) === "amount")) return;
    // In a code block a `$1` may belong to the code, and no advice about arguments would be right.
    const languages = used.map(({ start }) => fenceLanguage(file, start));
    const isInProse = languages.map((language) => language === undefined);
    const isInCommand = hasHint &&
      languages.some((language) => /^(?:\w*sh|shell|console|text|!)?$/.test(language ?? ""));
    if (!isInProse.includes(true) && !isInCommand) return;
    yield {
      file,
      extent: second,
      message: `\`$1\` is the second argument, and this ${kind} never uses the first`,
      help: "count from `$0`, or write `$ARGUMENTS` for all of them",
      fix: isInProse.includes(false)
        ? undefined
        : unsafeFix(...used.map((place) => replace(place, `$${place.index - 1}`))),
    };
  },
};

import { replace, unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { groupBy } from "../../../base/values.ts";
import { loadedSkill, type SkillFile } from "../../../model/skills/skill.ts";
import { argumentPlaceholders, removesUnmatched } from "../../../model/skills/substitution.ts";
import type { Rule } from "../../rule.ts";
import { literalUse } from "./_arguments.ts";
import { markdownSkills, skillExample } from "./_skills.ts";

const ADVICE = {
  awk: (index: number) => `write \`$(${index})\`, which awk reads the same way`,
  amount: () => "write the amount without a `$` before its digits, as in `USD 5`",
  code: (index: number) => `write \`\${${index}}\` in shell code, and move other code into a file beside the skill`,
};

export const skillDollarReplaced: Rule<SkillFile> = {
  id: "skill-dollar-replaced",
  title: "A `$1` in a skill is taken for an argument",
  severity: "warning",
  summary: "A `$` before a digit, in code or in a price, that Claude Code replaces with an argument.",
  why:
    "Arguments are substituted everywhere in the text, code blocks included, so Claude gets a different command or " +
    "figure. Older releases remove the `$1` even when no argument is given. Files beside the skill are left as they " +
    "are. Each kind of use is reported once for a file.",
  bad: skillExample("List authors with `git shortlog -s | awk '{print $2}'`."),
  good: skillExample("List authors with `git shortlog -s | awk '{print $(2)}'`."),
  subjects: markdownSkills,
  *check(skill, release) {
    const { file, kind } = skill;
    // Nobody passes dozens of arguments, so a large number is lost only where an unmatched one is removed.
    const replaced = argumentPlaceholders(file, release).filter(({ index }) => index <= 9 || removesUnmatched(release));
    if (replaced.length === 0 || !loadedSkill(skill, release)) return;
    for (const [use, places] of groupBy(replaced, (place) => literalUse(skill, place))) {
      if (!use) continue;
      const first = places.find(({ index }) => index <= 9) ?? places[0];
      const written = code(file.text!.slice(first.start, first.end));
      yield {
        file,
        extent: first,
        message: `Claude does not get this ${written} as written: in a ${kind} it stands for an argument`,
        help: `here and wherever else it occurs, ${ADVICE[use](first.index)}`,
        fix: use === "awk" ? unsafeFix(...places.map((place) => replace(place, `$(${place.index})`))) : undefined,
      };
    }
  },
};

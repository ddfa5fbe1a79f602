import { replace, unsafeFix } from "../../../base/edit.ts";
import { lineAt } from "../../../base/position.ts";
import { lostFrontmatter } from "../../../model/lost_frontmatter.ts";
import { descriptionOf, isUserOnly } from "../../../model/skills/fields.ts";
import { loadedSkill, skillField, type SkillFile, skillText } from "../../../model/skills/skill.ts";
import { fieldExtent, writtenField } from "../../../model/written_fields.ts";
import { quoted } from "../../../syntax/frontmatter_edit.ts";
import { frontmatterIsYaml } from "../../../tables/gates/frontmatter.ts";
import { skillDescriptionCap } from "../../../tables/gates/listings.ts";
import type { Rule } from "../../rule.ts";
import { markdown, plugin } from "../_examples.ts";
import { markdownSkills } from "./_skills.ts";

// A few releases keep far less. A finding for those would stand on most skills.
const LONGEST = skillDescriptionCap.history.at(-1)!.value!;

export const skillDescriptionLost: Rule<SkillFile> = {
  id: "skill-description-lost",
  title: "Claude does not get a skill's whole description",
  severity: "warning",
  summary: "A skill whose description is missing, is not a string, or is cut off.",
  why: "Claude chooses a skill by its description. A plugin's skill without one is not offered to Claude at all. In " +
    `YAML a \` #\` starts a comment, and the listing keeps ${LONGEST} characters of \`description\` and ` +
    "`when_to_use` together.",
  bad: plugin({ "skills/tidy/SKILL.md": markdown("name: tidy") }),
  good: plugin({ "skills/tidy/SKILL.md": markdown("name: tidy", "description: Tidies the changelog.") }),
  subjects: markdownSkills,
  *check(skill, release) {
    const { file, kind, plugin } = skill;
    const extent = writtenField(file, "description")?.valueExtent;
    if (!extent && !(plugin && kind === "skill")) return;
    if (lostFrontmatter(file, release) || isUserOnly(skill, release) || !loadedSkill(skill, release)) return;
    // Releases that read no YAML are older than the evidence on skills.
    if (!release.read(frontmatterIsYaml)) return;
    const written = extent ? file.text!.slice(extent.start, extent.end) : "";
    const description = descriptionOf(skill, release);
    const hash = /^[^"'|>]/.test(written) ? written.search(/ #\S/) : -1;
    const value = skillField(skill, "description", release);
    if (typeof value === "object" && value !== null) {
      yield {
        file,
        extent: fieldExtent(file, "description"),
        message: `Claude does not get the description of this ${kind}: YAML reads it as a list or a map`,
        help: "put the description in double quotes",
        fix: /^[[{].*[\]}]$/.test(written) ? unsafeFix(replace(extent!, quoted(written))) : undefined,
      };
    } else if (description === undefined && plugin && kind === "skill") {
      yield {
        file,
        extent: lineAt(file.text!, 0),
        message: "Claude is not told of this skill: it has no description",
        help: "add a `description` that says when to use it, or `disable-model-invocation: true` if only users should",
      };
    } else if (hash >= 0 && skillText(skill, "description", release) === written.slice(0, hash).trimEnd()) {
      yield {
        file,
        extent: { start: extent!.start + hash + 1, end: extent!.end },
        message: `The description of this ${kind} ends before this \`#\`, which starts a YAML comment`,
        help: "put the description in double quotes",
        fix: unsafeFix(replace(extent!, quoted(written))),
      };
    } else if (description && description.length > LONGEST && release.read(skillDescriptionCap) !== null) {
      yield {
        file,
        extent: fieldExtent(file, "description"),
        message: `Claude gets only the start of this description: it has ${description.length} characters`,
        help: `shorten it to ${LONGEST}, and say first when to use the ${kind}`,
      };
    }
  },
};

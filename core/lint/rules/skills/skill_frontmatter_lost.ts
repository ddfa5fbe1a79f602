import { code, listed } from "../../../base/text.ts";
import { lostFrontmatter, MID_LINE_FENCE } from "../../../model/lost_frontmatter.ts";
import { SKILL_KEYS } from "../../../model/skills/fields.ts";
import { loadedSkill, type SkillFile } from "../../../model/skills/skill.ts";
import { writtenFields } from "../../../model/written_fields.ts";
import { findBlock } from "../../../syntax/frontmatter_block.ts";
import type { Rule } from "../../rule.ts";
import { markdown, plugin } from "../_examples.ts";
import { markdownSkills } from "./_skills.ts";

export const skillFrontmatterLost: Rule<SkillFile> = {
  id: "skill-frontmatter-lost",
  title: "A skill loads with no frontmatter",
  severity: "error",
  summary: "A skill or command whose frontmatter Claude Code cannot read.",
  why: "It still runs when it is typed, but every field is lost: the description, `allowed-tools`, and " +
    "`disable-model-invocation`. A plugin's skill is then not offered to Claude at all, and a project's is described " +
    "by the first line of its text.",
  bad: plugin({ "skills/tidy/SKILL.md": markdown("description: Tidies the changelog.", "  Topics: release notes") }),
  good: plugin({ "skills/tidy/SKILL.md": markdown('description: "Tidies the changelog. Topics: release notes"') }),
  subjects: markdownSkills,
  *check(found, release) {
    const { file, kind, plugin } = found;
    const lost = lostFrontmatter(file, release);
    const block = findBlock(file.text ?? "");
    if (!lost && !block?.closedMidLine || !loadedSkill(found, release)) return;
    const known = writtenFields(file).filter(({ key }) => SKILL_KEYS.includes(key));
    // A text may start with a horizontal rule, or with another tool's fields.
    if (block && known.length === 0) return;
    if (lost) {
      const effect = plugin ? ", so Claude is not told of it" : "";
      const message = `This ${kind} loads with no frontmatter${effect}: ${lost.reason}`;
      return yield { file, extent: lost.extent, message, help: lost.help, fix: lost.fix };
    }
    const dropped = known.filter(({ keyExtent }) => keyExtent.start > block!.end).map(({ key }) => code(key));
    yield {
      file,
      extent: { start: block!.end, end: block!.end + 3 },
      message: `This ${kind} loses ${listed(dropped) || "the rest of this line"}: ${MID_LINE_FENCE.reason}`,
      help: MID_LINE_FENCE.help,
      severity: dropped.length > 0 ? "error" : "warning",
    };
  },
};

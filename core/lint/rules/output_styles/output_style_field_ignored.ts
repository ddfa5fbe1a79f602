import { replace, unsafeFix } from "../../../base/edit.ts";
import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { lostFrontmatter } from "../../../model/lost_frontmatter.ts";
import { FORCE, KEEP, type StyleFile } from "../../../model/output_styles/styles.ts";
import { writtenFields } from "../../../model/written_fields.ts";
import { orTarget } from "../../../tables/gates/or_target.ts";
import { pluginStyleKeepsCoding } from "../../../tables/gates/output_styles.ts";
import { styleSetsIn } from "../../../workspace/output_styles.ts";
import type { Rule } from "../../rule.ts";
import { markdown } from "../_examples.ts";

const withKey = (key: string): Record<string, string> => ({
  ".claude/output-styles/terse.md": markdown(`${key}: true`),
});

export const outputStyleFieldIgnored: Rule<StyleFile> = {
  id: "output-style-field-ignored",
  title: "Field of an output style has no effect",
  severity: "warning",
  summary: "Frontmatter of an output style that Claude Code does not read.",
  why: "Without `keep-coding-instructions`, a style removes Claude Code's software engineering instructions from the " +
    "system prompt. Without its `name`, it goes by its file's name. `force-for-plugin` works only in a plugin.",
  bad: withKey("keep_coding_instructions"),
  good: withKey(KEEP),
  subjects: (workspace) => styleSetsIn(workspace).flatMap(({ files }) => files),
  *check({ file, plugin }, release) {
    const lost = lostFrontmatter(file, release);
    if (lost) {
      const { reason, extent, help, fix } = lost;
      return yield { file, extent, message: `This output style loads with no frontmatter: ${reason}`, help, fix };
    }
    const fields = writtenFields(file);
    for (const { key, keyExtent: extent, valueExtent } of fields) {
      if (file.text!.slice(valueExtent.start, valueExtent.end).includes("false")) continue;
      const place = { file, extent, message: `${code(key)} has no effect` };
      const meant = nearest(key, [KEEP, ...plugin ? [FORCE] : []]);
      if (key === FORCE && !plugin) {
        yield {
          ...place,
          message: `${place.message} outside a plugin`,
          help: "select the style with `outputStyle` in settings",
        };
      } else if (key === KEEP && plugin && !release.read(pluginStyleKeepsCoding)) {
        const help = orTarget("put the instructions that you need in the style", pluginStyleKeepsCoding);
        yield { ...place, message: `${place.message} in a plugin's style on this release`, help };
      } else if (meant && !fields.some((field) => field.key === meant)) {
        yield { ...place, help: `write ${code(meant)}`, fix: unsafeFix(replace(extent, meant)) };
      }
    }
  },
};

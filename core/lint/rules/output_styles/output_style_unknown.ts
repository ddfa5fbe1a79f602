import { replace, unsafeFix } from "../../../base/edit.ts";
import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { textAt } from "../../../base/values.ts";
import { BUILTIN_STYLES, builtinStyle, loadStyles } from "../../../model/output_styles/styles.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { styleSetsIn } from "../../../workspace/output_styles.ts";
import type { Rule } from "../../rule.ts";
import { json, markdown, SETTINGS } from "../_examples.ts";

const selecting = (outputStyle: string): Record<string, string> => ({
  ".claude/output-styles/diagrams.md": markdown("name: Diagrams first"),
  [SETTINGS]: json({ outputStyle }),
});

export const outputStyleUnknown: Rule<SettingsFile> = {
  id: "output-style-unknown",
  title: "outputStyle matches no style",
  severity: "warning",
  summary: "An `outputStyle` setting that matches no output style.",
  why: "Claude Code then uses the default style and says nothing. A style goes by the `name` in its frontmatter, " +
    "and only without one by its file's name. A plugin's style is `PLUGIN:NAME`, and case matters. This is a warning, " +
    "since a person may have a style of that name.",
  bad: selecting("diagrams"),
  good: selecting("Diagrams first"),
  subjects: ({ settingsFiles }) => settingsFiles.filter(({ json }) => textAt(json.value, "outputStyle")),
  *check({ file, json, layer }, release, workspace) {
    const asked = textAt(json.value, "outputStyle")!;
    if (builtinStyle(asked, release) || /^default$/i.test(asked)) return;
    const styles = styleSetsIn(workspace).flatMap(({ files }) => loadStyles(files, release).loaded);
    if (styles.some(({ id }) => id === asked)) return;
    const extent = json.valueExtent(["outputStyle"]);
    const place = { file, extent, message: `${code(asked)} matches no output style, so the default style applies` };
    if (BUILTIN_STYLES.includes(asked)) return yield { ...place, help: "choose a style that this release has" };
    const bare = plain(asked.split(/[:/]/).at(-1)!.replace(/\.md$/, ""));
    const meant =
      styles.find(({ id, file }) => [id.split(":").at(-1)!, file.name.slice(0, -3)].map(plain).includes(bare))?.id ??
        nearest(asked, [
          ...styles.map(({ id }) => id),
          ...BUILTIN_STYLES.filter((name) => builtinStyle(name, release)),
        ]);
    if (meant !== undefined) {
      yield { ...place, help: `write ${code(meant)}`, fix: unsafeFix(replace(extent, JSON.stringify(meant))) };
    } else if (layer === "project" && !asked.includes(":")) {
      // A person's own settings may name their own style, and any settings that of a plugin from elsewhere.
      yield { ...place, help: "add the style to .claude/output-styles/, so that everyone has it", isAbsence: true };
    }
  },
};

function plain(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

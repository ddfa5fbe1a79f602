import { loadStyles } from "../../../model/output_styles/styles.ts";
import { type StyleSet, styleSetsIn } from "../../../workspace/output_styles.ts";
import type { Rule } from "../../rule.ts";
import { json, MANIFEST, markdown } from "../_examples.ts";

const naming = (outputStyles: string[]): Record<string, string> => ({
  [MANIFEST]: json({ name: "kit", outputStyles }),
  "styles/terse.md": markdown("name: Terse"),
  "output-styles/tutor.md": markdown("name: Tutor"),
});

export const outputStyleSkipped: Rule<StyleSet> = {
  id: "output-style-skipped",
  title: "Output style does not load",
  severity: "warning",
  summary: "An output style that cannot be selected.",
  why:
    "`outputStyles` in plugin.json replaces the folder `output-styles/`, and of two styles with one name only one loads.",
  bad: naming(["./styles/"]),
  good: naming(["./styles/", "./output-styles/"]),
  subjects: styleSetsIn,
  check: ({ files }, release) =>
    loadStyles(files, release).notLoaded.map(({ file, reason, help }) => ({
      file,
      message: `This output style does not load: ${reason}`,
      help: help!,
    })),
};

import { code, listed } from "../../../base/text.ts";
import { jsonOf } from "../../../model/parsed.ts";
import { configFault, specIn } from "../../../workspace/stated_target.ts";
import type { Unreleased } from "../../../workspace/unreleased.ts";
import type { Rule } from "../../rule.ts";
import { agent, json, MANIFEST } from "../_examples.ts";

const FILES_NAMED = 3;

const kitAt = (version: string): Record<string, string> => ({
  [MANIFEST]: json({ name: "kit", version }),
  "agents/reviewer.md": agent("reviewer"),
});

export const versionUnchanged: Rule<Unreleased> = {
  id: "version-unchanged",
  title: "Plugin changed without a new version",
  severity: "warning",
  summary: "A plugin whose files changed since its version's tag, or since `--base`, while the version did not.",
  why: "A copy installed from git is updated only when the version differs. Until it does, those who have the plugin " +
    "keep the old files, and those who install it now get the new ones under the same number. In the example, " +
    "`agents/reviewer.md` was edited after the tag `kit--v1.0.0`.",
  bad: kitAt("1.0.0"),
  good: kitAt("1.0.1"),
  history: {
    holds: () => true,
    isShallow: () => false,
    tags: () => ["kit--v1.0.0"],
    changedSince: (folders) => folders.map(() => ["agents/reviewer.md"]),
    textsAt: () => [],
  },
  subjects: ({ unreleased = [] }) => unreleased,
  *check({ plugin, version, file, path, since, changed }) {
    const more = changed.length - FILES_NAMED;
    const files = listed([...changed.slice(0, FILES_NAMED).map(code), ...more > 0 ? [`${more} more`] : []]);
    const spec = !configFault(plugin.folder) && specIn(plugin.folder);
    yield {
      file,
      extent: jsonOf(file)!.valueExtent(path),
      message: `Installed copies do not get the changes since ${code(since)}: the version is still ${code(version)}`,
      // The files stay out of the message, which a baseline goes by.
      help: `${
        !spec ? "raise the version" : spec.version === version ? "run `muster release`" : "run `muster sync`"
      } to deliver ${files}`,
    };
  },
};

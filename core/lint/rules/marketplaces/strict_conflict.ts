import { code } from "../../../base/text.ts";
import { ownFlaws } from "../../../model/plugins/load.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";
import { type PluginSubject, pluginSubjects } from "../plugins/_plugins.ts";
import { marketplaceExample } from "./_marketplaces.ts";

const withEntry = (fields: object): Record<string, string> => ({
  ...marketplaceExample({ plugins: [{ name: "kit", source: "./kit", ...fields, agents: ["./roles/reviewer.md"] }] }),
  "kit/roles/reviewer.md": agent("reviewer"),
});

export const strictConflict: Rule<PluginSubject> = {
  id: "strict-conflict",
  title: "Entry with strict: false beside a plugin.json",
  severity: "error",
  summary: 'A marketplace entry with `"strict": false` that names components of a plugin that has a `plugin.json`.',
  why: "The plugin installs without complaint, and then nothing of it loads. Any `plugin.json` causes this, even one " +
    "that has only a name. Without `strict`, the entry's components are added to the plugin's own.",
  bad: withEntry({ strict: false }),
  good: withEntry({}),
  subjects: (workspace) => pluginSubjects(workspace).filter(({ plugin }) => plugin.entry),
  check: ({ plugin }, release) =>
    ownFlaws(plugin, release).filter(({ kind }) => kind === "strict").map(({ file, extent, reason, help, fix }) => ({
      file,
      extent,
      message: `The plugin ${code(plugin.name)} installs, but does not load: ${reason}`,
      help: help!,
      fix,
    })),
};

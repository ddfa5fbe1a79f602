import { code } from "../../../base/text.ts";
import { manifestFlaws, readManifest } from "../../../model/plugins/manifest.ts";
import type { Rule } from "../../rule.ts";
import { json, MANIFEST } from "../_examples.ts";
import { type PluginSubject, pluginSubjects } from "./_plugins.ts";

export const pluginLost: Rule<PluginSubject> = {
  id: "plugin-lost",
  severity: "error",
  summary: "A manifest that makes a release drop the whole plugin.",
  why: "One flaw in `plugin.json` costs every agent, skill, command and hook of the plugin, and the session starts " +
    "without a word. What counts as a flaw has changed often: older releases drop a plugin for any key they do not know.",
  bad: { [MANIFEST]: json({ name: "kit", author: "Platform team", agents: "./agents/" }) },
  good: { [MANIFEST]: json({ name: "kit", author: { name: "Platform team" } }) },
  subjects: pluginSubjects,
  check: ({ plugin }, release) =>
    manifestFlaws(plugin.folder, release).map(({ extent, reason, help, fix }) => ({
      file: readManifest(plugin.folder).file,
      extent,
      message: `The whole plugin ${code(plugin.name)} is dropped: ${reason}`,
      help,
      fix,
    })),
};

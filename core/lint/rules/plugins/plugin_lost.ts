import { code } from "../../../base/text.ts";
import { ownFlaws } from "../../../model/plugins/load.ts";
import type { Rule } from "../../rule.ts";
import { json, MANIFEST } from "../_examples.ts";
import { type PluginSubject, pluginSubjects } from "./_plugins.ts";

export const pluginLost: Rule<PluginSubject> = {
  id: "plugin-lost",
  title: "Plugin does not load",
  severity: "error",
  summary: "A `plugin.json` that Claude Code refuses, so that nothing of the plugin loads.",
  why:
    "With one invalid value in `plugin.json`, no agent, skill, command or hook of the plugin loads, and the session " +
    "starts without saying so. What is valid has changed often: older releases refuse any key that they do not know.",
  bad: { [MANIFEST]: json({ name: "kit", author: "Platform team", agents: "./agents/" }) },
  good: { [MANIFEST]: json({ name: "kit", author: { name: "Platform team" } }) },
  subjects: pluginSubjects,
  check: ({ plugin }, release) =>
    ownFlaws(plugin, release).filter(({ kind }) => kind === "manifest").map(({ file, extent, reason, help, fix }) => ({
      file,
      extent,
      message: `The whole plugin ${code(plugin.name)} is dropped: ${reason}`,
      help: help!,
      fix,
    })),
};

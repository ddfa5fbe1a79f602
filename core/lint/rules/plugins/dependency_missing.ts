import { code } from "../../../base/text.ts";
import { missingDependencies } from "../../../model/plugins/manifest.ts";
import type { Rule } from "../../rule.ts";
import { json, MANIFEST } from "../_examples.ts";
import { type PluginSubject, pluginSubjects } from "./_plugins.ts";

export const dependencyMissing: Rule<PluginSubject> = {
  id: "dependency-missing",
  severity: "warning",
  summary: "A plugin that depends on one that these files do not offer.",
  why: "A release drops a plugin whose dependency is not installed. Muster cannot see what each person has " +
    "installed, so this is a warning.",
  bad: { [MANIFEST]: json({ name: "kit", dependencies: ["base"] }) },
  good: { [MANIFEST]: json({ name: "kit" }) },
  subjects: pluginSubjects,
  check({ file, plugin }, release, { plugins, marketplaces }) {
    const offered = [...plugins, ...marketplaces.flatMap(({ listings }) => listings)].flatMap(({ name }) => name ?? []);
    return missingDependencies(plugin.folder, new Set(offered), release).map(({ extent, reason, help }) => ({
      file,
      extent,
      message: `The whole plugin ${
        code(plugin.name)
      } is dropped unless its dependency is installed from elsewhere: ${reason}`,
      help,
    }));
  },
};

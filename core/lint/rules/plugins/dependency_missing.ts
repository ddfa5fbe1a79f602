import { code } from "../../../base/text.ts";
import { flawsOfPlugin } from "../../../workspace/plugins.ts";
import type { Rule } from "../../rule.ts";
import { json, MANIFEST } from "../_examples.ts";
import { type PluginSubject, pluginSubjects } from "./_plugins.ts";

export const dependencyMissing: Rule<PluginSubject> = {
  id: "dependency-missing",
  title: "Plugin dependency is missing",
  severity: "warning",
  summary: "A plugin that depends on one that is not in these files, or that does not load.",
  why: "Claude Code does not load a plugin until its dependencies load. Muster cannot see what each person has " +
    "installed, so this is a warning.",
  bad: { [MANIFEST]: json({ name: "kit", dependencies: ["base"] }) },
  good: { [MANIFEST]: json({ name: "kit" }) },
  subjects: pluginSubjects,
  check: ({ plugin }, release, workspace) =>
    flawsOfPlugin(plugin, workspace, release).filter(({ kind }) => kind.startsWith("dependency-"))
      .map(({ file, extent, kind, reason, help }) => ({
        file,
        extent,
        message: `The plugin ${code(plugin.name)} does not load${
          kind === "dependency-absent" ? " unless its dependency is installed from elsewhere" : ""
        }: ${reason}`,
        help: help!,
        isAbsence: kind === "dependency-absent",
      })),
};

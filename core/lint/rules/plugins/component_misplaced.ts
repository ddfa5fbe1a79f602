import { code } from "../../../base/text.ts";
import { textAt } from "../../../base/values.ts";
import { jsonOf } from "../../../model/parsed.ts";
import { declaredPaths } from "../../../model/plugins/declared.ts";
import { hasManifest } from "../../../model/plugins/plugin_folder.ts";
import type { Entry } from "../../../source/entry.ts";
import type { Rule } from "../../rule.ts";
import { agent, plugin } from "../_examples.ts";
import { type PluginSubject, pluginSubjects } from "./_plugins.ts";

/** What people put into `.claude-plugin/`, the key that could name it there, and what is lost. Other rules have the rest. */
const MISPLACED: readonly [name: string, key: string, lost: string][] = [
  ["agents", "agents", "These agents are not loaded"],
  ["hooks/hooks.json", "hooks", "These hooks never run"],
  ["output-styles", "outputStyles", "These output styles are not loaded"],
];

export const componentMisplaced: Rule<PluginSubject> = {
  id: "component-misplaced",
  title: "Component inside .claude-plugin/",
  severity: "error",
  summary: "Agents, hooks or output styles inside `.claude-plugin/`, or a `plugin.json` outside it.",
  why: "Claude Code reads only `plugin.json` and `marketplace.json` there. The plugin loads, and has none of these " +
    "components. They belong in the plugin's folder, beside `.claude-plugin/`.",
  bad: plugin({ ".claude-plugin/agents/reviewer.md": agent("reviewer") }),
  good: plugin({ "agents/reviewer.md": agent("reviewer") }),
  subjects: pluginSubjects,
  *check({ plugin }) {
    const { folder } = plugin;
    const stray = folder.at("plugin.json");
    if (!hasManifest(folder) && textAt(jsonOf(stray)?.value, "name") !== undefined) {
      const message = "Claude Code does not read this manifest: it looks only in .claude-plugin/";
      yield { file: stray, message, help: "move it to `.claude-plugin/plugin.json`", severity: "warning" };
    }
    const inside = folder.at(".claude-plugin");
    if (inside.children.every(({ name }) => name === "plugin.json" || name === "marketplace.json")) return;
    for (const [name, key, lost] of MISPLACED) {
      const file = inside.at(name);
      const isNamed = (named: Entry): boolean => named === file || named.path.startsWith(`${file.path}/`);
      if (!file.stat || file.isFolder && file.children.length === 0 || declaredPaths(plugin, key).some(isNamed)) {
        continue;
      }
      yield {
        file,
        message: `${lost}: Claude Code does not look for them inside .claude-plugin/`,
        help: `move ${code(name)} up into the plugin's folder, beside .claude-plugin/`,
        // With one in the right place too, this may be a copy.
        severity: folder.at(name).stat || file.stat.link ? "warning" : "error",
      };
    }
  },
};

import { valueAt } from "../../../base/values.ts";
import { jsonOf } from "../../../model/parsed.ts";
import { pluginSettingsCarryPolicy, pluginSettingsSetAgent } from "../../../tables/gates/plugin_settings.ts";
import { currentSince } from "../../../tables/releases/spans.ts";
import type { Rule, Severity } from "../../rule.ts";
import { json, plugin, SETTINGS } from "../_examples.ts";
import { type PluginSubject, pluginSubjects } from "./_plugins.ts";

const IN_PROJECT = "move it to the project's .claude/settings.json";

const WITHOUT_EFFECT: readonly [path: string[], loss: string, help: string, severity: Severity][] = [
  [["permissions", "deny"], "These deny rules block nothing", IN_PROJECT, "error"],
  [["permissions", "ask"], "These ask rules never prompt", IN_PROJECT, "error"],
  [["permissions", "allow"], "These rules allow nothing", IN_PROJECT, "warning"],
  [["env"], "These variables are never set", IN_PROJECT, "error"],
  [["hooks"], "These hooks never run", "move it to the plugin's hooks/hooks.json", "error"],
  [["model"], "This model is not used", IN_PROJECT, "warning"],
];

const POLICY = json({ permissions: { deny: ["Read(./.env)"] } });

export const pluginSettingsInert: Rule<PluginSubject> = {
  id: "plugin-settings-inert",
  title: "Setting has no effect in a plugin",
  severity: "error",
  summary: "Permissions, variables, hooks or a model in a plugin's own `settings.json`, where they have no effect.",
  why: "A plugin cannot deny anything, set a variable or choose the model through its `settings.json`. The file is " +
    "accepted, and the protection is not there. Policy belongs in a project's or an administrator's settings.",
  bad: plugin({ "settings.json": POLICY }),
  good: plugin({ [SETTINGS]: POLICY }),
  subjects: pluginSubjects,
  *check({ plugin }, release) {
    const file = plugin.folder.at("settings.json");
    const json = jsonOf(file);
    if (!json) return;
    for (const [path, loss, help, severity] of WITHOUT_EFFECT) {
      if (Object.keys(valueAt(json.value, ...path) ?? {}).length === 0 || release.read(pluginSettingsCarryPolicy)) {
        continue;
      }
      const message = `${loss}: \`${path[0]}\` has no effect in a plugin's settings.json`;
      yield { file, extent: json.keyExtent(path), message, help, severity };
    }
    if (valueAt(json.value, "agent") !== undefined && !release.read(pluginSettingsSetAgent)) {
      yield {
        file,
        extent: json.keyExtent(["agent"]),
        message: "The main conversation does not run as this agent: `agent` has no effect in a plugin's settings.json",
        help: `set it in the project's .claude/settings.json, or raise the target to ${
          currentSince(pluginSettingsSetAgent)
        }`,
      };
    }
  },
};

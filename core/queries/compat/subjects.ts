import { placeOf } from "../../model/plugins/load.ts";
import type { Plugin } from "../../model/plugins/plugin.ts";
import type { Release } from "../../tables/releases/release.ts";
import { flawsOfPlugin } from "../../workspace/plugins.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { agentRows } from "./agent_rows.ts";
import { hookRows } from "./hook_rows.ts";
import { limitRows } from "./limit_rows.ts";
import { serverAndStyleRows } from "./server_rows.ts";
import { settingsRows } from "./settings_rows.ts";
import { skillRows } from "./skill_rows.ts";
import { inactive, lostWith, type Subject } from "./subject.ts";

/** Everything in a workspace that gets a row. */
export function subjectsOf(workspace: Workspace): Subject[] {
  function withItsPlugin(subject: Subject): Subject {
    const { plugin, at } = subject;
    if (!plugin) return subject;
    return { ...subject, at: (release) => isDropped(plugin, workspace, release) ? lostWith("plugin") : at(release) };
  }
  return [
    ...workspace.plugins.map((plugin) => pluginRow(plugin, workspace)),
    ...agentRows(workspace).map(withItsPlugin),
    ...skillRows(workspace).map(withItsPlugin),
    ...workspace.hookFiles.flatMap((file) => hookRows(file, workspace)).map(withItsPlugin),
    ...serverAndStyleRows(workspace).map(withItsPlugin),
    ...workspace.settingsFiles.flatMap((file) => settingsRows(file, workspace)),
    ...limitRows(workspace),
  ];
}

function pluginRow(plugin: Plugin, workspace: Workspace): Subject {
  return {
    kind: "plugin",
    name: plugin.name,
    file: placeOf(plugin),
    plugin,
    at(release) {
      if (isDropped(plugin, workspace, release)) return inactive("dropped");
      const isConditional = flawsOfPlugin(plugin, workspace, release).length > 0;
      return { active: true, status: isConditional ? "loads if its dependencies are installed" : "loads", facts: {} };
    },
  };
}

// A dependency that the workspace lacks may be installed from elsewhere.
function isDropped(plugin: Plugin, workspace: Workspace, release: Release): boolean {
  return flawsOfPlugin(plugin, workspace, release).some(({ kind }) => kind !== "dependency-absent");
}

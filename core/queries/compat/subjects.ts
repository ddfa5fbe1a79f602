import { hookFlawsLosingPlugin } from "../../model/hooks/hooks.ts";
import { manifestFlaws, readManifest } from "../../model/plugins/manifest.ts";
import type { Plugin } from "../../model/plugins/plugin.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { agentRows } from "./agent_rows.ts";
import { hookRows } from "./hook_rows.ts";
import { limitRows } from "./limit_rows.ts";
import { settingsRows } from "./settings_rows.ts";
import { inactive, lostWith, type Subject } from "./subject.ts";

const isDropped = perRelease((plugin: Plugin, release: Release) =>
  manifestFlaws(plugin.folder, release).length > 0 || hookFlawsLosingPlugin(plugin, release).length > 0
);

/** Everything in a workspace that gets a row. */
export function subjectsOf(workspace: Workspace): Subject[] {
  return [
    ...workspace.plugins.map(pluginRow),
    ...agentRows(workspace).map(withItsPlugin),
    ...workspace.hookFiles.flatMap((file) => hookRows(file, workspace)).map(withItsPlugin),
    ...workspace.settingsFiles.flatMap((file) => settingsRows(file, workspace)),
    ...limitRows(workspace),
  ];
}

function pluginRow(plugin: Plugin): Subject {
  const { file, json } = readManifest(plugin.folder);
  return {
    kind: "plugin",
    name: plugin.name,
    file: json ? file : plugin.folder,
    plugin,
    at: (release) => isDropped(plugin, release) ? inactive("dropped") : { active: true, status: "loads", facts: {} },
  };
}

function withItsPlugin(subject: Subject): Subject {
  const { plugin, at } = subject;
  return plugin
    ? { ...subject, at: (release) => isDropped(plugin, release) ? lostWith("plugin") : at(release) }
    : subject;
}

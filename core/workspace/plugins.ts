import { once } from "../base/once.ts";
import { type PluginFlaw, pluginFlaws } from "../model/plugins/load.ts";
import type { Plugin } from "../model/plugins/plugin.ts";
import { perRelease, type Release } from "../tables/releases/release.ts";
import type { Workspace } from "./workspace.ts";

const flawsAmong = once(({ plugins, marketplaces }: Workspace) => {
  const byName = new Map<string, Plugin[]>();
  for (const { name } of marketplaces.flatMap(({ entries }) => entries)) if (name !== undefined) byName.set(name, []);
  for (const plugin of plugins) byName.set(plugin.name, [...byName.get(plugin.name) ?? [], plugin]);
  return perRelease((plugin: Plugin, release) => pluginFlaws(plugin, (name) => byName.get(name), release));
});

/** Why a release does not load a plugin, when every plugin that the workspace holds or offers is installed. */
export function flawsOfPlugin(plugin: Plugin, workspace: Workspace, release: Release): readonly PluginFlaw[] {
  return flawsAmong(workspace)(plugin, release);
}

import { code } from "../../base/text.ts";
import { groupBy } from "../../base/values.ts";
import { missingDependencyDropsPlugin } from "../../tables/gates/manifest.ts";
import { pluginDirFlag } from "../../tables/gates/scopes.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import { hookFlawsLosingPlugin } from "../hooks/hooks.ts";
import type { NotLoaded } from "../not_loaded.ts";
import { strictConflict } from "./entry_components.ts";
import { manifestFlaws, readManifest } from "./manifest.ts";
import type { Plugin } from "./plugin.ts";

/**
 * A reason for which a whole plugin does not load. `dependency-absent`: no plugin has the name of one that it needs,
 * directly or through another. `dependency-broken`: that plugin is there, and does not load.
 */
export type PluginFlaw = NotLoaded<
  | "manifest"
  | "strict"
  | "hooks"
  | "dependency-absent"
  | "dependency-broken"
  | "no-plugin-dir"
  | "next-session"
  | "barred"
>;

/** The plugins of a name: `undefined` when there is none, and empty when there is one whose files are elsewhere. */
export type PluginsByName = (name: string) => readonly Plugin[] | undefined;

/** Which of a session's plugins load. */
export interface LoadedPlugins {
  readonly loaded: readonly Plugin[];
  /** The first reason for each of the others. */
  readonly notLoaded: readonly (PluginFlaw & { readonly plugin: Plugin })[];
}

/** What a plugin's own files do to keep a release from loading it. */
export const ownFlaws: (plugin: Plugin, release: Release) => readonly PluginFlaw[] = perRelease((
  plugin: Plugin,
  release,
) => {
  const { file } = readManifest(plugin.folder);
  const conflict = strictConflict(plugin, release);
  return [
    ...conflict ? [conflict] : [],
    ...manifestFlaws(plugin.folder, release).map((flaw): PluginFlaw => ({ ...flaw, file, kind: "manifest" })),
    ...hookFlawsLosingPlugin(plugin, release).map((flaw): PluginFlaw => ({ file, ...flaw, kind: "hooks" })),
  ];
});

/** Every reason for which a release does not load a plugin beside others. Empty when it loads. */
export function pluginFlaws(plugin: Plugin, others: PluginsByName, release: Release): readonly PluginFlaw[] {
  const { file, dependencies } = readManifest(plugin.folder);
  return [
    ...ownFlaws(plugin, release),
    ...dependencies.flatMap(({ name, extent }): PluginFlaw[] => {
      const unmet = firstUnmet(name, plugin, others, release);
      if (!unmet || !release.read(missingDependencyDropsPlugin)) return [];
      const needs = `it depends on ${code(name)}${unmet === name ? "" : `, and through that on ${code(unmet)}`}`;
      const isThere = others(unmet) !== undefined;
      return [{
        file,
        extent,
        kind: isThere ? "dependency-broken" : "dependency-absent",
        reason: `${needs}, which ${isThere ? "fails to load" : "is not loaded"}`,
        help: `${isThere ? `make ${code(unmet)} load` : `load ${code(unmet)} too`}, or remove ${
          code(name)
        } from \`dependencies\``,
      }];
    }),
  ];
}

/** The nearest plugin, from `name` on through its dependencies, that is absent or has a flaw of its own. */
function firstUnmet(name: string, dependent: Plugin, others: PluginsByName, release: Release): string | undefined {
  // Plugins may depend on each other in a circle. A set visits what is added to it while it is walked.
  const names = new Set([name]);
  for (const each of names) {
    const candidates = others(each);
    if (each === dependent.name || candidates?.length === 0) continue;
    const sound = candidates?.find((plugin) => ownFlaws(plugin, release).length === 0);
    if (!sound) return each;
    for (const dependency of readManifest(sound.folder).dependencies) names.add(dependency.name);
  }
}

/** Loads a session's plugins. Of two with one name, that from `--plugin-dir` is taken, then the first installed. */
export function loadPlugins(
  fromFlag: readonly Plugin[],
  installed: readonly Plugin[],
  release: Release,
): LoadedPlugins {
  const notLoaded: LoadedPlugins["notLoaded"][number][] = [];
  const candidates = fromFlag.length > 0 && release.read(pluginDirFlag) ? [...fromFlag] : [];
  for (const plugin of candidates.length > 0 ? [] : fromFlag) {
    notLoaded.push({
      plugin,
      file: placeOf(plugin),
      kind: "no-plugin-dir",
      reason: "this release has no --plugin-dir",
    });
  }
  for (const plugin of installed) {
    const takesItsPlace = (other: Plugin): boolean => other.name === plugin.name && !ownFlaws(other, release).length;
    if (!candidates.some(takesItsPlace)) candidates.push(plugin);
  }
  const byName = groupBy(candidates, ({ name }) => name);
  const loaded = candidates.filter((plugin) => {
    const [flaw] = pluginFlaws(plugin, (name) => byName.get(name), release);
    if (flaw) notLoaded.push({ ...flaw, plugin });
    return !flaw;
  });
  return { loaded, notLoaded };
}

/** The path that stands for a plugin as a whole: its manifest, else its folder. */
export function placeOf({ folder }: Plugin): PluginFlaw["file"] {
  const { file, json } = readManifest(folder);
  return json ? file : folder;
}

import { isWithin } from "../../base/path.ts";
import { entriesOf, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import type { JsonDocument, JsonPath } from "../../syntax/json.ts";
import { pathsOutsidePluginRefused } from "../../tables/gates/manifest.ts";
import type { Release } from "../../tables/releases/release.ts";
import { whyEntryKeyIgnored } from "./entry_components.ts";
import { readManifest } from "./manifest.ts";
import type { Plugin } from "./plugin.ts";

/** What a plugin writes under a component's key, such as `skills` or `hooks`, and where it writes it. */
export interface Declaration {
  readonly file: Entry;
  readonly json: JsonDocument;
  readonly path: JsonPath;
  /** A path from the plugin's folder, an inline definition, or a list of them. */
  readonly value: unknown;
  /** Set in a marketplace entry. There a key adds to the default folder, where in a manifest it may replace that. */
  readonly inEntry?: true;
}

/** Every place in which a plugin declares a component. A loader asks here, and never reads the manifest itself. */
export function declarationsOf(plugin: Plugin, key: string): Declaration[] {
  const { file, json } = readManifest(plugin.folder);
  const { entry } = plugin;
  const own = valueAt(json?.value, key);
  const listed = whyEntryKeyIgnored(plugin, key) ? undefined : valueAt(entry?.value, key);
  return [
    ...json && own !== undefined ? [{ file, json, path: [key], value: own }] : [],
    ...entry && listed !== undefined
      ? [{ file: entry.file, json: entry.json, path: [...entry.path, key], value: listed, inEntry: true as const }]
      : [],
  ];
}

/** The declarations of a component, with each item of a list on its own. */
export function declaredItems(plugin: Plugin, key: string): Declaration[] {
  return declarationsOf(plugin, key).flatMap((declaration) =>
    Array.isArray(declaration.value)
      ? declaration.value.map((value, index) => ({ ...declaration, path: [...declaration.path, index], value }))
      : [declaration]
  );
}

/** The files and folders that a plugin names under a component's key, whether or not they exist. */
export function declaredPaths(plugin: Plugin, key: string): Entry[] {
  return declaredItems(plugin, key).flatMap(({ value }) => typeof value === "string" ? [plugin.folder.at(value)] : []);
}

/** The manifest's own declaration of a component: the only kind that can replace a default folder. */
export function manifestDeclaration(plugin: Plugin, key: string): Declaration | undefined {
  return declarationsOf(plugin, key).find(({ inEntry }) => !inEntry);
}

/** Whether a release passes over a declared agent, command or skill because it lies outside the plugin's folder. */
export function isRefusedOutside({ folder }: Plugin, declared: Entry, release: Release): boolean {
  return !declared.path.startsWith(`${folder.path}/`) && !isWithin(folder.path, declared.path) &&
    release.read(pathsOutsidePluginRefused);
}

/** The options that a plugin asks its user for, those of its channels included. */
export function optionNames(plugin: Plugin): string[] {
  return [
    ...declarationsOf(plugin, "userConfig").map(({ value }) => value),
    ...declaredItems(plugin, "channels").map(({ value }) => valueAt(value, "userConfig")),
  ].flatMap(entriesOf).map(([name]) => name);
}

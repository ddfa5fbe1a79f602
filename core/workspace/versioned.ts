import { itemsOf, textAt, valueAt } from "../base/values.ts";
import type { Marketplace } from "../model/marketplaces/marketplace.ts";
import { readManifest } from "../model/plugins/manifest.ts";
import type { Plugin } from "../model/plugins/plugin.ts";
import type { Entry } from "../source/entry.ts";
import type { JsonPath } from "../syntax/json.ts";

/** A plugin that states a version, and where it does. */
export interface Versioned {
  readonly plugin: Plugin;
  readonly version: string;
  /** The manifest or, if that has no version, the marketplace. */
  readonly file: Entry;
  readonly path: JsonPath;
  /** The version in another revision of that file. */
  versionIn(value: unknown): string | undefined;
}

/** A plugin's version. One without any is updated by every commit. */
export function versionOf(plugin: Plugin, marketplaces: readonly Marketplace[]): Versioned | undefined {
  const manifest = readManifest(plugin.folder);
  const inManifest = (value: unknown): string | undefined => textAt(value, "version");
  const version = inManifest(manifest.json?.value);
  if (version) return { plugin, version, file: manifest.file, path: ["version"], versionIn: inManifest };
  for (const { file, json, entries } of marketplaces) {
    const entry = entries.find(({ folder }) => folder === plugin.folder);
    if (!entry) continue;
    const versionIn = (value: unknown): string | undefined =>
      textAt(itemsOf(valueAt(value, "plugins")).find((each) => textAt(each, "name") === entry.name), "version");
    const version = versionIn(json.value);
    if (version) return { plugin, version, file, path: ["plugins", entry.index, "version"], versionIn };
  }
}

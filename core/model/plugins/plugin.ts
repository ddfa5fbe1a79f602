import { once } from "../../base/once.ts";
import { valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import type { MarketplaceEntry } from "../marketplaces/marketplace.ts";
import { readManifest } from "./manifest.ts";
import { COMPONENT_KEYS } from "./manifest_edit.ts";
import { hasManifest } from "./plugin_folder.ts";

/** A plugin's folder, and the name that prefixes its ids. Several entries of a marketplace may share one folder. */
export interface Plugin {
  readonly folder: Entry;
  readonly name: string;
  /** The marketplace entry that it is installed by, if that names components. */
  readonly entry?: MarketplaceEntry;
}

/** The plugin in a folder, as `--plugin-dir` takes it. */
export const pluginAt: (folder: Entry) => Plugin = once((folder: Entry) => ({
  folder,
  name: readManifest(folder).name,
}));

/** The plugin that an entry installs, with its files in `folder`. With no manifest it goes by the entry's name. */
export function pluginOfEntry(entry: MarketplaceEntry, folder: Entry): Plugin {
  const plain = pluginAt(folder);
  const name = hasManifest(folder) ? plain.name : entry.name ?? plain.name;
  if (COMPONENT_KEYS.some((key) => valueAt(entry.value, key) !== undefined)) return { folder, name, entry };
  return name === plain.name ? plain : { folder, name };
}

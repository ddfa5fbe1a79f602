import { once } from "../../base/once.ts";
import type { Entry } from "../../source/entry.ts";
import { readManifest } from "./manifest.ts";

/** A plugin's folder, and the name that prefixes its ids. */
export interface Plugin {
  readonly folder: Entry;
  readonly name: string;
}

/** The plugin in a folder, as `--plugin-dir` takes it. */
export const pluginAt: (folder: Entry) => Plugin = once((folder: Entry) => ({
  folder,
  name: readManifest(folder).name,
}));

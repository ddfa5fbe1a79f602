import { valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import type { JsonDocument, JsonPath } from "../../syntax/json.ts";
import { readManifest } from "./manifest.ts";
import type { Plugin } from "./plugin.ts";

/** What a plugin writes under a component's key, such as `skills` or `hooks`, and where it writes it. */
export interface Declaration {
  readonly file: Entry;
  readonly json: JsonDocument;
  readonly path: JsonPath;
  /** A path from the plugin's folder, an inline definition, or a list of them. */
  readonly value: unknown;
}

/** Every place in which a plugin declares a component. A loader asks here, and never reads the manifest itself. */
export function declarationsOf(plugin: Plugin, key: string): Declaration[] {
  const { file, json } = readManifest(plugin.folder);
  const value = valueAt(json?.value, key);
  return json && value !== undefined ? [{ file, json, path: [key], value }] : [];
}

/** The files and folders that a plugin names under a component's key, whether or not they exist. */
export function declaredPaths(plugin: Plugin, key: string): Entry[] {
  return declarationsOf(plugin, key).flatMap(({ value }) => [value].flat())
    .flatMap((path) => typeof path === "string" ? [plugin.folder.at(path)] : []);
}

import { entriesOf, isRecord, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import type { JsonDocument, JsonPath } from "../../syntax/json.ts";
import { jsonOf } from "../parsed.ts";
import { declaredItems } from "../plugins/declared.ts";
import type { Plugin } from "../plugins/plugin.ts";

// MCP servers and language servers are written alike: a JSON object that maps names to configurations.

/** A place that maps names to servers. */
export interface ServerMap {
  readonly scope: "managed" | "local" | "project" | "user" | "plugin";
  readonly plugin?: Plugin;
  readonly file: Entry;
  readonly json: JsonDocument;
  readonly path: JsonPath;
  /** Set when it stands in a manifest or a marketplace entry, where an invalid server costs the whole plugin. */
  readonly inline?: boolean;
}

/** A server as it is written, whether or not it loads. `path` leads to its configuration. */
export interface Server extends ServerMap {
  /** Its key in the file. */
  readonly name: string;
  readonly config: unknown;
}

/** The servers that a map holds. */
export function serversIn(map: ServerMap): Server[] {
  return entriesOf(valueAt(map.json.value, ...map.path))
    .map(([name, config]) => ({ ...map, name, config, path: [...map.path, name] }));
}

/** The map in a file, as a list of one, or of none when there is no such file. */
export function mapIn(file: Entry, scope: ServerMap["scope"], path: JsonPath, plugin?: Plugin): ServerMap[] {
  const json = jsonOf(file);
  return json ? [{ scope, plugin, file, json, path }] : [];
}

/** A plugin's maps, weakest first: its default file, then what it declares under `key`, by path or inline. */
export function pluginMaps(plugin: Plugin, key: string, defaultFile: string): ServerMap[] {
  const maps = [
    ...mapIn(plugin.folder.at(defaultFile), "plugin", [], plugin),
    ...declaredItems(plugin, key).flatMap(({ file, json, path, value }): ServerMap[] => {
      // The other files that may be named are bundles, which are archives.
      if (typeof value === "string") {
        return value.endsWith(".json") ? mapIn(plugin.folder.at(value), "plugin", [], plugin) : [];
      }
      return isRecord(value) ? [{ scope: "plugin", plugin, file, json, path, inline: true }] : [];
    }),
  ];
  return maps.filter((map, index) => map.inline || maps.findLastIndex(({ file }) => file === map.file) === index);
}

/** The name that a session gives a server, such as `plugin:kit:db`. */
export function serverId({ name, plugin }: Server): string {
  return plugin ? `plugin:${plugin.name}:${name}` : name;
}

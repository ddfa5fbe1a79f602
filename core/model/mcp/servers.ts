import { once } from "../../base/once.ts";
import { entriesOf, isRecord, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import type { JsonDocument, JsonPath } from "../../syntax/json.ts";
import type { Loaded, NotLoaded } from "../not_loaded.ts";
import { jsonOf } from "../parsed.ts";
import { declarationsOf } from "../plugins/declared.ts";
import type { Plugin } from "../plugins/plugin.ts";

/** An MCP server, and where it is defined. */
export interface McpServer {
  /** Its key in the file. */
  readonly name: string;
  readonly plugin?: Plugin;
  readonly file: Entry;
  readonly json: JsonDocument;
  readonly path: JsonPath;
}

/** The servers of one plugin or project. */
export type LoadedServers = Loaded<McpServer, "syntax">;

/** A place that maps names to servers. */
type ServerMap = Omit<McpServer, "name" | "plugin">;

/** The servers of a plugin: those in its `.mcp.json`, and those that it declares by path or inline. */
export const pluginServers: (plugin: Plugin) => LoadedServers = once((plugin: Plugin) =>
  load([
    ...mapIn(plugin.folder.at(".mcp.json")),
    ...declarationsOf(plugin, "mcpServers").flatMap(({ file, json, path, value }) =>
      [value].flat().flatMap((item, index) => {
        if (typeof item === "string") return mapIn(plugin.folder.at(item));
        return [{ file, json, path: Array.isArray(value) ? [...path, index] : path }];
      })
    ),
  ], plugin)
);

/** The servers in a project's `.mcp.json`. */
export const projectServers: (project: Entry) => LoadedServers = once((project: Entry) =>
  load(mapIn(project.at(".mcp.json")))
);

// A file may leave out the `mcpServers` wrapper.
function mapIn(file: Entry): ServerMap[] {
  const json = jsonOf(file);
  return json ? [{ file, json, path: isRecord(valueAt(json.value, "mcpServers")) ? ["mcpServers"] : [] }] : [];
}

function load(maps: readonly ServerMap[], plugin?: Plugin): LoadedServers {
  const servers = new Map<string, McpServer>();
  const notLoaded: NotLoaded<"syntax">[] = [];
  for (const { file, json, path } of maps) {
    const { fault } = json;
    if (fault) notLoaded.push({ file, kind: "syntax", extent: fault.extent, reason: `the file has ${fault.what}` });
    for (const [name] of entriesOf(valueAt(json.value, ...path))) {
      servers.set(name, { name, plugin, file, json, path: [...path, name] });
    }
  }
  return { loaded: [...servers.values()], notLoaded };
}

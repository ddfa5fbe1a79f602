import { replace, unsafeFix } from "../../base/edit.ts";
import { once } from "../../base/once.ts";
import { code } from "../../base/text.ts";
import { entriesOf, isRecord, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import { badServerCostsOnlyItself, reservedServerNames } from "../../tables/gates/mcp.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import type { ConfigFolder } from "../config_folder.ts";
import { jsonOf } from "../parsed.ts";
import type { Plugin } from "../plugins/plugin.ts";
import { lastWins, leftOut, type LoadedServers, type ServerNotLoaded, sift, unparsed } from "../servers/not_loaded.ts";
import { mapIn, pluginMaps, type Server, type ServerMap, serversIn } from "../servers/written.ts";
import { mcpFlaws } from "./config.ts";

const KEY = "mcpServers";
/** What other clients call {@link KEY}. */
const OTHER_KEYS = /^(servers|mcp|mcp[-_]?servers?|context_servers)$/i;
const EVER_RESERVED = new Set(reservedServerNames.history.flatMap(({ value }) => value));

/** A plugin's maps of MCP servers, weakest first. Only a plugin's files may leave out the `mcpServers` key. */
export const pluginMcpMaps: (plugin: Plugin) => readonly ServerMap[] = once((plugin: Plugin) =>
  pluginMaps(plugin, KEY, ".mcp.json").map((map) =>
    !map.inline && isRecord(valueAt(map.json.value, KEY)) ? { ...map, path: [KEY] } : map
  )
);

/** The map in a folder's `.mcp.json`. */
export const projectMcpMaps: (project: Entry) => readonly ServerMap[] = once((project: Entry) =>
  mapIn(project.at(".mcp.json"), "project", [KEY])
);

/** The maps in a `.claude.json`: the user's servers, then the local ones of one project, or of all. */
export function userMcpMaps(file: Entry, project?: Entry): ServerMap[] {
  const projects = project ? [project.path] : entriesOf(valueAt(jsonOf(file)?.value, "projects")).map(([path]) => path);
  return [
    ...mapIn(file, "user", [KEY]),
    ...projects.flatMap((path) => mapIn(file, "local", ["projects", path, KEY])).filter(({ json }) => !json.fault),
  ];
}

/** The maps of MCP servers that belong with a folder of configuration. */
export function mcpMapsOf({ scope, folder, project }: ConfigFolder): readonly ServerMap[] {
  if (scope === "managed") return mapIn(folder.at("managed-mcp.json"), scope, [KEY]);
  if (project) return projectMcpMaps(project);
  // It lies beside `~/.claude`, or inside the folder that CLAUDE_CONFIG_DIR names.
  return [folder, ...folder.name === ".claude" ? [folder.parent!] : []]
    .flatMap((holder) => userMcpMaps(holder.at(".claude.json")));
}

/** What a release makes of one map of MCP servers. */
export const loadMcpMap: (map: ServerMap, release: Release) => LoadedServers = perRelease((map: ServerMap, release) => {
  const whole = unparsed(map) ?? marked(map) ?? misplaced(map);
  if (whole) return whole;
  const { loaded, notLoaded } = sift(
    // A plugin's file without `mcpServers` may have other keys, such as `$schema`, which do no harm.
    serversIn(map).filter(({ config }) => map.path.length > 0 || isRecord(config)),
    ({ config }) => mcpFlaws(config, release),
    () => map.plugin ? map.inline === true : !release.read(badServerCostsOnlyItself),
  );
  const isReserved = ({ name, plugin }: Server): boolean =>
    !plugin && EVER_RESERVED.has(name) && release.read(reservedServerNames).includes(name);
  return {
    loaded: loaded.filter((server) => !isReserved(server)),
    notLoaded: [
      ...notLoaded,
      ...loaded.filter(isReserved).map((server) => ({
        ...leftOut(server, "invalid", "its name is reserved for one of Claude Code's own servers"),
        help: "give it another name",
      })),
    ],
  };
});

/** The MCP servers of a plugin. */
export function pluginMcpServers(plugin: Plugin, release: Release): LoadedServers {
  return lastWins(pluginMcpMaps(plugin).map((map) => loadMcpMap(map, release)));
}

/** Whether a value is plainly meant as an MCP server. */
export function looksLikeServer(value: unknown): boolean {
  return valueAt(value, "command") !== undefined || valueAt(value, "url") !== undefined;
}

/** The result for a plugin's file that starts with a byte order mark. Outside a plugin the mark does no harm. */
function marked({ plugin, inline, file, json }: ServerMap): LoadedServers | undefined {
  if (!plugin || inline || !json.bom) return undefined;
  const fix = unsafeFix(replace({ start: 0, end: 1 }, ""));
  const flaw = { reason: "it starts with a byte order mark", help: "save it as UTF-8 without the mark", fix };
  return { loaded: [], notLoaded: [{ file, kind: "file", ...flaw }] };
}

/** The result for a file whose servers are not where a release looks for them. */
function misplaced({ scope, file, json, path, inline }: ServerMap): LoadedServers | undefined {
  const value = valueAt(json.value, ...path);
  const lost = (flaw: Omit<ServerNotLoaded, "file" | "kind">): LoadedServers => ({
    loaded: [],
    notLoaded: [{ file, kind: "file", ...flaw }],
  });
  const example = `\`{ "${KEY}": { "NAME": { … } } }\``;
  const held = path.length > 0 ? value : valueAt(value, KEY);
  if (Array.isArray(held) && held.length > 0) {
    const extent = json.keyExtent(path.length > 0 ? path : [KEY]);
    return lost({ extent, reason: `\`${KEY}\` is an array, not an object`, help: `write ${example}` });
  }
  if (inline || scope === "user" || scope === "local" || (path.length > 0 && value !== undefined)) return undefined;
  const members = entriesOf(json.value);
  const other = members.find(([key, each]) => OTHER_KEYS.test(key) && isRecord(each) && !looksLikeServer(each))?.[0];
  if (other) {
    const extent = json.keyExtent([other]);
    const isNested = isRecord(valueAt(json.value, other, "servers"));
    return lost({
      extent,
      reason: `its servers are under ${code(other)}, and Claude Code reads \`${KEY}\``,
      help: isNested ? `write ${example}` : `rename the key to \`${KEY}\``,
      fix: isNested ? undefined : unsafeFix(replace(extent, `"${KEY}"`)),
    });
  }
  const bare = scope === "plugin" ? undefined : members.find(([, each]) => looksLikeServer(each))?.[0];
  return bare === undefined ? undefined : lost({
    extent: json.keyExtent([bare]),
    reason: `its servers are not under \`${KEY}\`, which only a plugin's file may leave out`,
    help: `write ${example}`,
  });
}

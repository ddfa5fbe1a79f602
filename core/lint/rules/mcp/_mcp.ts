import { nearest } from "../../../base/nearest.ts";
import { once } from "../../../base/once.ts";
import { entriesOf, valueAt } from "../../../base/values.ts";
import { jsonOf } from "../../../model/parsed.ts";
import { readManifest } from "../../../model/plugins/manifest.ts";
import type { Plugin } from "../../../model/plugins/plugin.ts";
import type { Entry } from "../../../source/entry.ts";
import type { Workspace } from "../../../workspace/workspace.ts";

/** The server part of an `mcp__` name that matches no tool. */
export interface ServerMiss {
  /** The part that was most likely meant. */
  readonly meant: string;
  /** It is the bare name of a server of the plugin that holds the reference. */
  readonly own: boolean;
}

const inToolName = (name: string): string => name.replace(/[^\w-]/g, "_");
const scoped = ({ name }: Plugin, server: string): string => `plugin_${inToolName(name)}_${server}`;
const serversIn = (servers: unknown): string[] => entriesOf(servers).map(([name]) => inToolName(name));

// A plugin's file may leave out the `mcpServers` wrapper.
function serversOfFile(file: Entry): string[] {
  const value = jsonOf(file)?.value;
  return serversIn(valueAt(value, "mcpServers") ?? value);
}

/** The servers that a plugin declares, in .mcp.json or through its manifest, spelled as in a tool's name. */
const pluginServers: (plugin: Plugin) => readonly string[] = once(({ folder }: Plugin) =>
  [".mcp.json", valueAt(readManifest(folder).json?.value, "mcpServers")].flat()
    .flatMap((source) => typeof source === "string" ? serversOfFile(folder.at(source)) : serversIn(source))
);

const projectServers = once(({ root, projects, plugins }: Workspace) =>
  [...projects, ...plugins.some(({ folder }) => folder === root) ? [] : [root]]
    .map((folder) => ({ folder, servers: serversOfFile(folder.at(".mcp.json")) }))
);

/** The server parts of the `mcp__` names in a text, with their offsets. */
export function serverMentions(text: string): { server: string; index: number }[] {
  return [...text.matchAll(/(?<=\bmcp__)[\w-]+?(?=__|[^\w-]|$)/g)].map(({ 0: server, index }) => ({ server, index }));
}

/** Judges the server part of a name. People have servers of their own, so one that resembles none here is no miss. */
export function judgeServer(server: string, from: Plugin | undefined, workspace: Workspace): ServerMiss | undefined {
  const inProjects = projectServers(workspace).filter(({ folder }) => folder !== from?.folder);
  const isProjects = inProjects.some(({ servers }) => servers.includes(server));
  if (from && pluginServers(from).includes(server)) return { meant: scoped(from, server), own: !isProjects };
  if (isProjects) return undefined;
  const owner = from ? undefined : workspace.plugins.find((plugin) => pluginServers(plugin).includes(server));
  if (owner) return { meant: scoped(owner, server), own: false };
  const owners = workspace.plugins.filter((plugin) => server.startsWith(scoped(plugin, "")));
  const known = owners.flatMap((plugin) => pluginServers(plugin).map((name) => scoped(plugin, name)));
  // A pattern may stop short of the whole name.
  const meant = known.some((name) => name.startsWith(server)) ? undefined : nearest(server, known);
  return meant === undefined ? undefined : { meant, own: false };
}

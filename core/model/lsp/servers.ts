import { once } from "../../base/once.ts";
import { code } from "../../base/text.ts";
import type { Entry } from "../../source/entry.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import type { ConfigFolder } from "../config_folder.ts";
import type { Plugin } from "../plugins/plugin.ts";
import { lastWins, leftOut, type LoadedServers, sift, unparsed } from "../servers/not_loaded.ts";
import { pluginMaps, type Server, serverId, type ServerMap, serversIn } from "../servers/written.ts";
import { extensionsOf, lspFlaws, startFlaws } from "./config.ts";

/** A language server that a session gets. */
export interface SessionLspServer extends Server {
  /** Its name in the session, such as `plugin:kit:go`. */
  readonly id: string;
  /** The file extensions that it handles, without those that an earlier server took. */
  readonly extensions: readonly string[];
}

/** A plugin's maps of language servers, weakest first. Nothing but a plugin can bring one. */
export const pluginLspMaps: (plugin: Plugin) => readonly ServerMap[] = once((plugin: Plugin) =>
  pluginMaps(plugin, "lspServers", ".lsp.json")
);

/** What a release makes of one map of language servers. */
export const loadLspMap: (map: ServerMap, release: Release) => LoadedServers = perRelease((map: ServerMap, release) => {
  const accepted = unparsed(map) ?? sift(serversIn(map), ({ config }) => lspFlaws(config, release), () => true);
  const started = sift(accepted.loaded, ({ config }) => startFlaws(config, release), () => false);
  return { loaded: started.loaded, notLoaded: [...accepted.notLoaded, ...started.notLoaded] };
});

/** The language servers of some plugins. The first to name a file extension handles it. */
export function lspServersOf(plugins: readonly Plugin[], release: Release): LoadedServers<SessionLspServer> {
  const results = plugins.map((plugin) => lastWins(pluginLspMaps(plugin).map((map) => loadLspMap(map, release))));
  const notLoaded = results.flatMap((result) => result.notLoaded);
  const loaded: SessionLspServer[] = [];
  const handlers = new Map<string, string>();
  for (const server of results.flatMap((result) => result.loaded)) {
    const [id, named] = [serverId(server), extensionsOf(server.config)];
    const extensions = named.filter((extension) => !handlers.has(extension));
    for (const extension of extensions) handlers.set(extension, id);
    if (extensions.length > 0) loaded.push({ ...server, id, extensions });
    else notLoaded.push(leftOut(server, "shadowed", `${code(handlers.get(named[0])!)} handles its file extensions`));
  }
  return { loaded, notLoaded };
}

/** The files of language servers that lie where Claude Code never looks. */
export function unreadLspFiles(plugins: readonly Plugin[], configFolders: readonly ConfigFolder[]): Entry[] {
  const folders = new Set([
    ...plugins.flatMap(({ folder }) => [folder, folder.at(".claude-plugin")]),
    ...configFolders.flatMap(({ folder, project }) => [folder, ...project ? [project] : []]),
  ]);
  const read = new Set(plugins.flatMap(pluginLspMaps).map(({ file }) => file));
  return [...folders].flatMap(({ children }) => children)
    .filter((file) =>
      /^\.?lsp\.json$/.test(file.name) && !read.has(file) && file.text?.includes("extensionToLanguage")
    );
}

import { once } from "../base/once.ts";
import { pluginLspMaps } from "../model/lsp/servers.ts";
import { mcpMapsOf, pluginMcpMaps } from "../model/mcp/servers.ts";
import { type UnreadFile, unreadIn, unreadInPlugin } from "../model/mcp/unread.ts";
import { type Server, type ServerMap, serversIn } from "../model/servers/written.ts";
import type { Workspace } from "./workspace.ts";

/** Every place in a workspace that defines MCP servers. */
export const mcpMapsIn: (workspace: Workspace) => readonly ServerMap[] = once(
  ({ plugins, configFolders }: Workspace) => {
    const ofPlugins = plugins.flatMap(pluginMcpMaps);
    // A plugin's repository often has a `.claude/` too, but its `.mcp.json` is written for those who install it.
    const taken = new Set(ofPlugins.map(({ file }) => file));
    return [...ofPlugins, ...configFolders.flatMap(mcpMapsOf).filter(({ file }) => !taken.has(file))];
  },
);

/** Every place in a workspace that defines language servers. */
export const lspMapsIn: (workspace: Workspace) => readonly ServerMap[] = once(({ plugins }: Workspace) =>
  plugins.flatMap(pluginLspMaps)
);

/** The MCP servers that a workspace defines, whether or not they load. A plugin's may also serve its own repository. */
export const mcpServersOf: (workspace: Workspace) => readonly Server[] = once(({ plugins, configFolders }: Workspace) =>
  [...plugins.flatMap(pluginMcpMaps), ...configFolders.flatMap(mcpMapsOf)].flatMap(serversIn)
);

/** The files of MCP servers that lie where Claude Code never looks. */
export function unreadMcpFilesIn(workspace: Workspace): UnreadFile[] {
  const read = new Set(mcpMapsIn(workspace).map(({ file }) => file));
  const all = [...workspace.configFolders.flatMap(unreadIn), ...workspace.plugins.flatMap(unreadInPlugin)];
  return [...new Map(all.map((unread) => [unread.file, unread])).values()].filter(({ file }) => !read.has(file));
}

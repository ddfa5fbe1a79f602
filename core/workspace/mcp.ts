import { once } from "../base/once.ts";
import { type McpServer, pluginServers, projectServers } from "../model/mcp/servers.ts";
import type { Workspace } from "./workspace.ts";

/** The MCP servers of every plugin and project in a workspace. */
export const mcpServersOf: (workspace: Workspace) => readonly McpServer[] = once((
  { plugins, projects }: Workspace,
) => [...plugins.map(pluginServers), ...projects.map(projectServers)].flatMap(({ loaded }) => loaded));

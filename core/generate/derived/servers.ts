import { code } from "../../base/text.ts";
import { MAIN_CONVERSATION, type RestrictedServer } from "../../guard/servers.ts";
import { pluginPrefix, spelledForTools } from "../../model/mcp/tool_names.ts";
import { type Files, jsonFile } from "../files.ts";
import type { Spec } from "../spec/spec.ts";
import { expandAgents, type Lowering } from "./rules.ts";

/** Where a plugin keeps its MCP servers. */
export const SERVERS_FILE = ".mcp.json";

/** The plugin's `.mcp.json`, if the spec has servers. `agents` is for the guard, so it stays out. */
export function serverFiles({ mcp = {} }: Spec): Files {
  const servers = Object.entries(mcp).map(([name, { agents: _, ...server }]) => [name, server]);
  return servers.length === 0 ? {} : { [SERVERS_FILE]: jsonFile({ mcpServers: Object.fromEntries(servers) }) };
}

/** The servers that only some agents may call, as the guard knows them. */
export function restrictedServers({ name: plugin, mcp = {} }: Spec): RestrictedServer[] {
  return Object.entries(mcp).flatMap(([name, { agents }]) =>
    agents
      ? [{
        id: `plugin:${plugin}:${name}`,
        toolPrefix: `mcp__${pluginPrefix({ name: plugin })}${spelledForTools(name)}__`,
        agents,
      }]
      : []
  );
}

/** Which names under a server's `agents` look like mistakes. */
export function serverNotes({ mcp = {} }: Spec, lowering: Lowering): string[] {
  return Object.entries(mcp).flatMap(([name, { agents = [] }]) =>
    agents.filter((pattern) => pattern !== MAIN_CONVERSATION).flatMap((pattern) => {
      const { note } = expandAgents(pattern, lowering);
      return note ? [`Under the MCP server ${code(name)}, ${code(pattern)} ${note}`] : [];
    })
  );
}

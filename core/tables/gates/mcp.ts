import { type Gate, observed } from "./gate.ts";

export const pluginServersScoped: Gate<boolean> = {
  id: "mcp.pluginScope",
  summary: "The tools of a plugin's MCP server answer only to mcp__plugin_PLUGIN_SERVER__TOOL.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("plugins/mcp-names"),
};

export const wholeServerInTools: Gate<boolean> = {
  id: "mcp.wholeServerInTools",
  summary:
    "mcp__SERVER and mcp__SERVER__* in an agent's tools grant the tools of that server. Earlier they grant none.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.163", value: true }],
  evidence: observed("plugins/mcp-names"),
};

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

export const badServerCostsOnlyItself: Gate<boolean> = {
  id: "mcp.badEntryIsolated",
  summary: "An invalid MCP server outside a plugin is skipped alone. Earlier, every server of its file is lost.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.141", value: true }],
  evidence: observed("mcp/entries"),
};

export const alwaysLoadChecked: Gate<boolean> = {
  id: "mcp.alwaysLoadChecked",
  summary: "An MCP server is invalid when its `alwaysLoad` is not a boolean.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.121", value: true }],
  evidence: observed("mcp/entries"),
};

export const reservedServerNames: Gate<readonly string[]> = {
  id: "mcp.reservedNames",
  summary: "The names that an MCP server outside a plugin cannot have, since Claude Code's own servers use them.",
  history: [
    { since: "2.1.62", value: [] },
    { since: "2.1.122", value: ["workspace"] },
    { since: "2.1.161", value: ["workspace", "claude-in-chrome", "computer-use"] },
    { since: "2.1.196", value: ["workspace", "claude-in-chrome", "computer-use", "Claude Preview"] },
    { since: "2.1.205", value: ["workspace", "claude-in-chrome", "computer-use", "Claude Preview", "Claude Browser"] },
  ],
  evidence: observed("mcp/entries"),
};

export const pluginDuplicatesDropped: Gate<boolean> = {
  id: "mcp.pluginDuplicatesDropped",
  summary: "A plugin's MCP server is left out when another server has the same command or URL.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.71", value: true }],
  evidence: observed("mcp/entries"),
};

export const pluginDataExpanded: Gate<boolean> = {
  id: "mcp.pluginDataExpanded",
  summary: "${CLAUDE_PLUGIN_DATA} is expanded in a plugin's MCP server.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.78", value: true }],
  evidence: observed("mcp/entries"),
};

export const projectDirExpanded: Gate<boolean> = {
  id: "mcp.projectDirExpanded",
  summary: "${CLAUDE_PROJECT_DIR} is expanded in a plugin's MCP server. Outside a plugin it never is.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.139", value: true }],
  evidence: observed("mcp/entries"),
};

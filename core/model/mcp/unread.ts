import { entriesOf, textAt, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import type { ConfigFolder } from "../config_folder.ts";
import { jsonOf } from "../parsed.ts";
import type { Plugin } from "../plugins/plugin.ts";
import { looksLikeServer } from "./servers.ts";

/** A file of MCP servers in a place where Claude Code never looks. */
export interface UnreadFile {
  readonly file: Entry;
  readonly scope: ConfigFolder["scope"] | "plugin";
  /** The folder whose servers they were meant to be: the plugin's, the project's, the home or the managed one. */
  readonly owner: Entry;
}

const NAMES = ["mcp.json", ".mcp.json", "mcp-servers.json", "mcp_servers.json", "claude_desktop_config.json"];

/** The unread files of a folder of configuration. */
export function unreadIn({ scope, folder, project }: ConfigFolder): UnreadFile[] {
  if (scope === "managed") return among(folder, NAMES).map((file) => ({ file, scope, owner: folder }));
  const owner = project ?? (folder.name === ".claude" ? folder.parent! : folder);
  return [...among(folder, NAMES), ...project ? among(project, ["mcp.json", ".mcp.local.json"]) : []]
    // A repository that is kept as `~/.claude` is a project too, whenever someone works in it.
    .filter((file) => project || file.name !== ".mcp.json" || folder.name === ".claude")
    .map((file) => ({ file, scope, owner }));
}

/** The files of a plugin that are read only if its manifest names them. */
export function unreadInPlugin({ folder }: Plugin): UnreadFile[] {
  return [...among(folder, ["mcp.json"]), ...among(folder.at(".claude-plugin"), NAMES)]
    .map((file) => ({ file, scope: "plugin", owner: folder }));
}

/** The names of the servers that a file defines, under any client's key. */
export function serverNamesIn(file: Entry): string[] {
  const value = jsonOf(file)?.value;
  return entriesOf(valueAt(value, "mcpServers") ?? valueAt(value, "servers") ?? value)
    .filter(([, config]) => looksLikeServer(config) || textAt(config, "type") !== undefined).map(([name]) => name);
}

function among({ children }: Entry, names: readonly string[]): Entry[] {
  return children.filter(({ name }) => names.includes(name));
}

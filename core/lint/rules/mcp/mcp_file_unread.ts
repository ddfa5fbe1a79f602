import { code, listed } from "../../../base/text.ts";
import { serverNamesIn, type UnreadFile } from "../../../model/mcp/unread.ts";
import { mcpServersOf, unreadMcpFilesIn } from "../../../workspace/servers.ts";
import type { Rule } from "../../rule.ts";
import { withServer } from "./_servers.ts";

const GOOD = withServer({ command: "notes-server" });

const PLACES: Readonly<Record<UnreadFile["scope"], string>> = {
  project: "move them to `.mcp.json` in the project's root folder, unless you pass this file with `--mcp-config`",
  plugin: "move them to `.mcp.json` in the plugin's folder, or name this file under `mcpServers` in plugin.json",
  user: "add them with `claude mcp add --scope user`, which writes `~/.claude.json`",
  managed: "move them to `managed-mcp.json`",
};

export const mcpFileUnread: Rule<UnreadFile> = {
  id: "mcp-file-unread",
  title: "MCP servers in a file that is not read",
  severity: "warning",
  summary: "MCP servers in a file that Claude Code never reads, such as `.claude/mcp.json`.",
  why: "Claude Code reads `.mcp.json`, `~/.claude.json` and `managed-mcp.json`, and gives no sign that it passed " +
    "over another file. A server that is also defined in one of those is not reported.",
  bad: { ".claude/mcp.json": GOOD[".mcp.json"] },
  good: GOOD,
  subjects: unreadMcpFilesIn,
  *check({ file, scope, owner }, _release, workspace) {
    const defined = mcpServersOf(workspace).filter((server) => (server.plugin?.folder ?? server.file.parent) === owner);
    const lost = serverNamesIn(file).filter((name) => !defined.some((server) => server.name === name));
    if (lost.length === 0) return;
    const names = listed([...lost.slice(0, 3).map(code), ...lost.length > 3 ? [`${lost.length - 3} more`] : []]);
    yield { file, message: `Claude Code does not read this file, so it does not load ${names}`, help: PLACES[scope] };
  },
};

import { loadMcpMap } from "../../../model/mcp/servers.ts";
import type { ServerMap } from "../../../model/servers/written.ts";
import { mcpMapsIn } from "../../../workspace/servers.ts";
import type { Rule } from "../../rule.ts";
import { isInManifest, rejections, withServer } from "./_servers.ts";

const url = "https://notes.example/mcp";

export const mcpServerSkipped: Rule<ServerMap> = {
  id: "mcp-server-skipped",
  title: "MCP server does not load",
  severity: "error",
  summary: "An MCP server, or a whole file of them, that Claude Code rejects.",
  why: "Configurations copied from other clients often lack `type`, use a `servers` key or contain comments. The " +
    "session then starts without the server's tools. Outside a plugin, older releases also drop every other server " +
    "in the file.",
  bad: withServer({ url }),
  good: withServer({ type: "http", url }),
  subjects: (workspace) => mcpMapsIn(workspace).filter((map) => !isInManifest(map)),
  check: (map, release) => rejections(loadMcpMap(map, release), "MCP server"),
};

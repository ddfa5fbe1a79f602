import { replace, unsafeFix } from "../../../base/edit.ts";
import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { asText, entriesOf, isRecord, valueAt } from "../../../base/values.ts";
import { keysOf, mcpFlaws, transportOf } from "../../../model/mcp/config.ts";
import { serverPart } from "../../../model/mcp/tool_names.ts";
import type { Rule } from "../../rule.ts";
import { mcpSubjects, type ServerSubject, withServer } from "./_servers.ts";

/** Other clients' names for keys that Claude Code has. */
const ALIASES: ReadonlyMap<string, string> = new Map([
  ["environment", "env"],
  ["arguments", "args"],
  ["http_headers", "headers"],
  ["requestHeaders", "headers"],
]);

export const mcpKeyIgnored: Rule<ServerSubject> = {
  id: "mcp-key-ignored",
  title: "Key of an MCP server has no effect",
  severity: "warning",
  summary: "A key of an MCP server that is meant to change how it runs, and that Claude Code ignores.",
  why: "Claude Code drops the keys that it does not know. A server with `disabled` still starts, one with `cwd` " +
    "starts in the session's folder, and one with a misspelt `env` gets no variables. Keys that only describe the " +
    "server are not reported.",
  bad: withServer({ command: "notes-server", environment: { MODE: "read-only" } }),
  good: withServer({ command: "notes-server", env: { MODE: "read-only" } }),
  subjects: mcpSubjects,
  *check(server, release) {
    const { file, json, path, config, label } = server;
    const known = keysOf(config);
    for (const [key, value] of entriesOf(config)) {
      if (known.includes(key) || isEmpty(value)) continue;
      const cost = costOf(key, value, server);
      const meant = cost ? undefined : ALIASES.get(key) ?? nearest(key, known);
      const isSlip = meant !== undefined && known.includes(meant) && valueAt(config, meant) === undefined;
      if ((!cost && !isSlip) || mcpFlaws(config, release).length > 0) continue;
      const extent = json.keyExtent([...path, key]);
      yield {
        file,
        extent,
        message: `Claude Code ignores ${code(key)} in the ${label}${cost ? `, so ${cost.loss}` : ""}`,
        help: cost?.help ?? `write ${code(meant!)}`,
        fix: cost ? undefined : unsafeFix(replace(extent, JSON.stringify(meant))),
      };
    }
  },
};

function isEmpty(value: unknown): boolean {
  return (isRecord(value) || Array.isArray(value)) && Object.keys(value).length === 0;
}

function costOf(key: string, value: unknown, server: ServerSubject): { loss: string; help: string } | undefined {
  const isLocal = transportOf(server.config) === "stdio";
  if ((key === "disabled" && value === true) || (key === "enabled" && value === false)) {
    const help = server.scope === "project" ? "list it in `disabledMcpjsonServers` in settings" : "remove the server";
    return { loss: "the server still starts", help };
  }
  if (key === "cwd" && isLocal && !/^(\.\/?|\$\{(workspaceFolder|CLAUDE_PROJECT_DIR(:-\.)?)\})$/.test(asText(value))) {
    return {
      loss: "it starts in the session's folder",
      help: "remove `cwd`, and give full paths in `command` and `args`",
    };
  }
  if (key === "envFile") return { loss: "that file's variables are not set", help: "list the variables under `env`" };
  if (key === "env" && !isLocal) {
    return { loss: "the remote server gets none of these values", help: "send them in `headers`, or remove `env`" };
  }
  const tool = code(`mcp__${serverPart(server)}__TOOL`);
  if (key === "autoApprove" || key === "alwaysAllow") {
    return { loss: "these tools still need approval", help: `add ${tool} to \`permissions.allow\` in settings` };
  }
  if (/^(disabled|exclude|include|allowed)Tools$/.test(key)) {
    return { loss: "all of its tools are offered", help: `add ${tool} to \`permissions.deny\` in settings` };
  }
}

import { type Fix, replace, unsafeFix } from "../../../base/edit.ts";
import { once } from "../../../base/once.ts";
import type { Extent } from "../../../base/position.ts";
import { code, count } from "../../../base/text.ts";
import type { LoadedServers, ServerNotLoaded } from "../../../model/servers/not_loaded.ts";
import type { Expandable } from "../../../model/servers/variables.ts";
import { type Server, type ServerMap, serversIn } from "../../../model/servers/written.ts";
import { lspMapsIn, mcpMapsIn } from "../../../workspace/servers.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Problem } from "../../rule.ts";
import { json } from "../_examples.ts";

const COMMENT = /^(\/\/|#|[_$]*(comment|schema))/i;

/** An MCP server or a language server, as it is written. */
export interface ServerSubject extends Server {
  /** How a message names it, such as "MCP server `db`". */
  readonly label: string;
}

/** Every MCP server of a workspace. */
export const mcpSubjects: (workspace: Workspace) => readonly ServerSubject[] = once((workspace: Workspace) =>
  labelled(mcpMapsIn(workspace), "MCP server")
);

/** Every MCP server and language server of a workspace. */
export const serverSubjects: (workspace: Workspace) => readonly ServerSubject[] = once((workspace: Workspace) => [
  ...mcpSubjects(workspace),
  ...labelled(lspMapsIn(workspace), "language server"),
]);

/** Whether servers are written in plugin.json, where `plugin-lost` reports an invalid one. */
export function isInManifest({ inline, file }: ServerMap): boolean {
  return inline === true && file.name === "plugin.json";
}

/** The problems for the servers of one map that are rejected, alone or with their file. */
export function rejections({ notLoaded }: LoadedServers, noun: string): Problem[] {
  const others = notLoaded.filter(({ kind }) => kind === "collateral").length;
  const alongside = others > 0 ? `, and with it ${count(others, "other server")} in this file` : "";
  // An empty file, or a comment written as a key, is rejected too, but no server is lost.
  const isLoss = ({ kind, file, server }: ServerNotLoaded): boolean =>
    server ? kind !== "collateral" && (others > 0 || !COMMENT.test(server.name)) : file.text!.trim() !== "";
  return notLoaded.filter(isLoss).map(({ file, extent, server, reason, help, fix }) => ({
    file,
    extent,
    message: server
      ? `Claude Code skips the ${noun} ${code(server.name)}${alongside}: ${reason}`
      : `Claude Code loads no ${noun} from this file: ${reason}`,
    help: help!,
    fix,
  }));
}

/** Where a value of a server stands, or the part of it that `text` is. */
export function placeOf({ json, path: own }: Server, { path, text }: Expandable): Extent {
  const extent = json.valueExtent([...own, ...path]);
  const at = json.text.slice(extent.start, extent.end).indexOf(text);
  return at < 0 ? extent : { start: extent.start + at, end: extent.start + at + text.length };
}

/** The fix that writes `meant` wherever a value has `text`. */
export function rewrite({ json, path: own }: Server, { path, text }: Expandable, meant: string): Fix {
  const extent = json.valueExtent([...own, ...path]);
  const value: string = JSON.parse(json.text.slice(extent.start, extent.end));
  return unsafeFix(replace(extent, JSON.stringify(value.split(text).join(meant))));
}

/** An example: a `.mcp.json` with one server. */
export function withServer(config: unknown): Record<string, string> {
  return { ".mcp.json": json({ mcpServers: { notes: config } }) };
}

function labelled(maps: readonly ServerMap[], noun: string): ServerSubject[] {
  return maps.flatMap(serversIn).map((server) => ({ ...server, label: `${noun} ${code(server.name)}` }));
}

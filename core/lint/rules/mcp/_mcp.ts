import { nearest } from "../../../base/nearest.ts";
import { pluginPrefix, serverPart, spelledForTools } from "../../../model/mcp/tool_names.ts";
import type { Plugin } from "../../../model/plugins/plugin.ts";
import { mcpServersOf } from "../../../workspace/servers.ts";
import type { Workspace } from "../../../workspace/workspace.ts";

/** What to write in place of the server part of an `mcp__` name that matches no tool. */
export interface ServerSuggestion {
  /** The part that was most likely meant. */
  readonly meant: string;
  /** What was written is the bare name of a server of the plugin that holds the reference. */
  readonly own: boolean;
}

/** People have servers of their own, so a name that resembles none in the workspace gets no suggestion. */
export function suggestServer(
  written: string,
  from: Plugin | undefined,
  workspace: Workspace,
): ServerSuggestion | undefined {
  const servers = mcpServersOf(workspace);
  const namesakes = servers.filter(({ name }) => spelledForTools(name) === written);
  const isInProject = namesakes.some(({ plugin, file }) => !plugin && file.parent !== from?.folder);
  const own = from && namesakes.find(({ plugin }) => plugin === from);
  if (own) return { meant: serverPart(own), own: !isInProject };
  if (isInProject) return undefined;
  if (!from && namesakes.length > 0) return { meant: serverPart(namesakes[0]), own: false };
  const plain = (name: string): string => name.toLowerCase().replace(/[-_]/g, "");
  const alike = servers.find((server) => !server.plugin && !from && plain(serverPart(server)) === plain(written));
  if (alike) return { meant: serverPart(alike), own: false };
  const known = servers.filter(({ plugin }) => plugin && written.startsWith(pluginPrefix(plugin))).map(serverPart);
  // A pattern may stop short of the whole name.
  const meant = known.some((name) => name.startsWith(written)) ? undefined : nearest(written, known);
  return meant === undefined ? undefined : { meant, own: false };
}

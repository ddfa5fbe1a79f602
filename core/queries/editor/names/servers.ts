import { once } from "../../../base/once.ts";
import { SERVERS_FILE } from "../../../generate/derived/servers.ts";
import { SPEC_FILE } from "../../../generate/spec/spec.ts";
import { transportOf } from "../../../model/mcp/config.ts";
import { loadMcpMap } from "../../../model/mcp/servers.ts";
import { serverMentions, serverPart, spelledForTools } from "../../../model/mcp/tool_names.ts";
import { type Server, serverId } from "../../../model/servers/written.ts";
import type { Entry } from "../../../source/entry.ts";
import type { JsonPath } from "../../../syntax/json.ts";
import { mcpMapsIn, mcpServersOf } from "../../../workspace/servers.ts";
import { type Context, seenFrom } from "../context.ts";
import { type Format, isSamePath, type Token, tokensOf, unescaped } from "../outline.ts";
import type { Names, Place, Term } from "../terms.ts";
import { pluginLoads } from "./agents.ts";

const WHAT = "An MCP server";

const serversOf = once((context: Context) =>
  seenFrom(context, mcpServersOf(context.workspace), (server) => ({ ...server, folder: server.file.parent! }))
);

function keysIn(file: Entry, format: Format, isHolder: (path: JsonPath) => boolean): Token[] {
  return tokensOf(file.text ?? "", format).filter(({ isKey, path }) => isKey && isHolder(path));
}

/** A derived server is defined in the spec. */
function definitionOf({ file, path, name, plugin }: Server): Place {
  const keyIn = (file: Entry, format: Format, holder: JsonPath): Place | undefined => {
    const key = keysIn(file, format, (path) => isSamePath(path, holder)).findLast((key) =>
      unescaped(key.text, key) === name
    );
    return key && { file, extent: { start: key.start, end: key.end } };
  };
  const spec = plugin && file === plugin.folder.at(SERVERS_FILE) && plugin.folder.at(SPEC_FILE);
  return spec && keyIn(spec, "yaml", ["mcp"]) ||
    (keyIn(file, "json", path.slice(0, -1)) ?? { file, extent: { start: 0, end: 0 } });
}

function serverTerm(server: Server, name: string): Term {
  return {
    name,
    kind: "server",
    what: `${WHAT} in the ${server.scope} scope.`,
    description: `Transport: ${transportOf(server.config)}`,
    get definition() {
      return definitionOf(server);
    },
    has: (release, context) =>
      mcpMapsIn(context.workspace).some((map) =>
        map.file === server.file && loadMcpMap(map, release).loaded.some(({ name }) => name === server.name)
      ) && pluginLoads(server.plugin, context, release),
  };
}

/** The servers that an agent defines for itself. */
function inlineServers({ kind, file, plugin }: Context): Term[] {
  if (kind !== "agent" || plugin) return [];
  return keysIn(file, "frontmatter", (path) => path.length === 2 && path[0] === "mcpServers").map((key) => ({
    name: key.text,
    kind: "server",
    what: `${WHAT} of this agent alone.`,
    definition: { file, extent: { start: key.start, end: key.end } },
  }));
}

/** Servers by one of their spellings. Of two with one name, the stronger counts. */
function serversBy(spell: (server: Server, context: Context) => string | undefined): Names {
  return {
    all(context) {
      const terms = serversOf(context).flatMap((server) => {
        const name = spell(server, context);
        return name === undefined ? [] : serverTerm(server, name);
      });
      return terms.filter((term, index) => terms.findIndex(({ name }) => name === term.name) === index);
    },
  };
}

/** Servers as a session names them, such as `plugin:kit:db`. */
export const SERVER_IDS: Names = serversBy(serverId);

/** The servers of a project's `.mcp.json`. */
export const PROJECT_SERVERS: Names = serversBy(({ scope, name }) => scope === "project" ? name : undefined);

/** The servers of the file's own plugin, by their keys. */
export const PLUGIN_SERVERS: Names = serversBy(({ plugin, name }, context) =>
  plugin && plugin === context.plugin ? name : undefined
);

/** The server that a key of this file defines. */
export const OWN_SERVERS: Names = {
  all: () => [],
  find: (name, context) =>
    [
      ...inlineServers(context),
      ...serversOf(context).filter(({ file, plugin }) =>
        context.kind === "spec" ? plugin && plugin === context.plugin : file.path === context.file.path
      ).map((server) => serverTerm(server, server.name)),
    ].filter((term) => term.name === name).slice(0, 1),
};

/** Servers as the names of their tools start, each offered with an ending such as `__.*`. */
export function serverTools(ending = "", suits?: Term["suits"]): Names {
  const parts = (context: Context): Term[] => [
    ...inlineServers(context).map((term) => ({ ...term, name: spelledForTools(term.name) })),
    ...serversBy(serverPart).all(context),
  ];
  return {
    all: (context) => parts(context).map((term) => Object.assign(term, { name: `mcp__${term.name}${ending}`, suits })),
    find(name, context) {
      const part = serverMentions(name)[0]?.server;
      return part === undefined ? [] : parts(context).filter((term) => term.name === part).slice(0, 1);
    },
  };
}

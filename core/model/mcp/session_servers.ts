import { code } from "../../base/text.ts";
import { itemsOf, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import { repositoryOf } from "../../source/repository.ts";
import { pluginDuplicatesDropped } from "../../tables/gates/mcp.ts";
import type { Release } from "../../tables/releases/release.ts";
import { userStateFile } from "../config_folder.ts";
import { jsonOf } from "../parsed.ts";
import type { Plugin } from "../plugins/plugin.ts";
import { lastWins, leftOut, type LoadedServers } from "../servers/not_loaded.ts";
import { expand } from "../servers/variables.ts";
import { type Server, serverId } from "../servers/written.ts";
import type { SessionOptions } from "../session/options.ts";
import { setting, type SettingsLayer, variable } from "../settings/settings.ts";
import { endpointOf } from "./config.ts";
import { isListed, policyAgainst, type Variables } from "./policy.ts";
import { loadMcpMap, mcpMapsOf, pluginMcpServers, projectMcpMaps, userMcpMaps } from "./servers.ts";

/** An MCP server that a session gets. */
export interface SessionMcpServer extends Server {
  /** Its name in the session, such as `db` or `plugin:kit:db`. */
  readonly id: string;
  /** A project's server that nothing approves: a terminal session asks first, and `claude -p` starts it. */
  readonly needsApproval: boolean;
}

/** The MCP servers of a session. */
export function sessionMcpServers(
  cwd: Entry,
  options: SessionOptions,
  { settings, plugins }: { readonly settings: readonly SettingsLayer[]; readonly plugins: readonly Plugin[] },
  release: Release,
): LoadedServers<SessionMcpServer> {
  const variables: Variables = (name) => variable(settings, options, name);
  const project = repositoryOf(cwd) ?? cwd;
  const state = userStateFile(cwd, options);
  const choices = valueAt(state && jsonOf(state)?.value, "projects", project.path);
  const chose = (key: string, name: string): boolean => itemsOf(valueAt(choices, key)).includes(name);
  const lists = (key: string, { name }: Server): boolean => isListed(settings, key, name) || chose(key, name);

  const [user, local] = (state ? userMcpMaps(state, project) : []).map((map) => [loadMcpMap(map, release)]);
  const shared = [...cwd.upwards()].slice(options.cwdIsPlugin ? 1 : 0).reverse().flatMap(projectMcpMaps).map((map) =>
    without(
      loadMcpMap(map, release),
      (server) => lists("disabledMcpjsonServers", server) ? "it is in `disabledMcpjsonServers`" : undefined,
    )
  );
  const managed =
    (options.managed === undefined ? [] : mcpMapsOf({ scope: "managed", folder: cwd.at(options.managed) }))
      .map((map) => loadMcpMap(map, release));
  const isExclusive = managed.some(({ notLoaded }) => notLoaded.every(({ kind }) => kind !== "file"));
  const configured = [
    lastWins([...user ?? [], ...shared, ...local ?? []]),
    ...plugins.map((plugin) => pluginMcpServers(plugin, release)),
  ];
  const permitted = without(joined([...managed, ...configured]), (server) => {
    if (isExclusive && server.scope !== "managed") return "managed-mcp.json allows only its own servers";
    return chose("disabledMcpServers", serverId(server))
      ? "it is switched off in `/mcp`"
      : policyAgainst(server, settings, variables);
  });
  const { loaded, notLoaded } = withoutDuplicates(permitted, variables, release);
  const approvesAll = setting(settings, "enableAllProjectMcpServers") === true;
  return {
    loaded: loaded.map((server) => ({
      ...server,
      id: serverId(server),
      needsApproval: server.scope === "project" && !approvesAll && !lists("enabledMcpjsonServers", server),
    })),
    notLoaded,
  };
}

function joined(results: readonly LoadedServers[]): LoadedServers {
  return { loaded: results.flatMap(({ loaded }) => loaded), notLoaded: results.flatMap(({ notLoaded }) => notLoaded) };
}

function without(
  { loaded, notLoaded }: LoadedServers,
  reasonAgainst: (server: Server) => string | undefined,
  kind: "blocked" | "shadowed" = "blocked",
): LoadedServers {
  const results = loaded.map((server): LoadedServers => {
    const reason = reasonAgainst(server);
    return reason ? { loaded: [], notLoaded: [leftOut(server, kind, reason)] } : { loaded: [server], notLoaded: [] };
  });
  return joined([{ loaded: [], notLoaded }, ...results]);
}

function withoutDuplicates(servers: LoadedServers, variables: Variables, release: Release): LoadedServers {
  const firsts = new Map<string, Server>();
  return without(servers, (server) => {
    const root = server.plugin?.folder.path;
    const endpoint = endpointOf(server.config)
      .map((part) => expand(part, (name) => root && name.startsWith("CLAUDE_PLUGIN_") ? root : variables(name)))
      .join("\0");
    const first = firsts.get(endpoint);
    if (!first) firsts.set(endpoint, server);
    if (!first || !server.plugin || endpoint === "" || !release.read(pluginDuplicatesDropped)) return undefined;
    return `${code(serverId(first))} has the same command or URL`;
  }, "shadowed");
}

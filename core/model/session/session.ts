import { UsageError } from "../../base/errors.ts";
import { once } from "../../base/once.ts";
import { entriesOf, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import {
  builtinAgents,
  builtinSwitch,
  explorePlanSwitch,
  GUIDE_AGENT,
  guideAgent,
} from "../../tables/gates/builtins.ts";
import { unknownAgentFlagExits } from "../../tables/gates/lookup.ts";
import { pluginSettingsSetAgent } from "../../tables/gates/plugin_settings.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import { type Agent, loadAll, type LoadedAgents } from "../agents/agent.ts";
import { folderAgentFiles } from "../agents/folder_agents.ts";
import { agentFolders } from "../agents/folders.ts";
import { lookUpAgentFlag } from "../agents/lookup.ts";
import { pluginAgents } from "../agents/plugin_agents.ts";
import { userFolder } from "../config_folder.ts";
import { type SessionHooks, sessionHooks } from "../hooks/session_hooks.ts";
import { lspServersOf, type SessionLspServer } from "../lsp/servers.ts";
import { type SessionMcpServer, sessionMcpServers } from "../mcp/session_servers.ts";
import { type SessionStyles, sessionStyles } from "../output_styles/session_styles.ts";
import { jsonOf } from "../parsed.ts";
import { foundPlugins } from "../plugins/installed.ts";
import { loadPlugins, placeOf } from "../plugins/load.ts";
import { type Plugin, pluginAt } from "../plugins/plugin.ts";
import { type Scope, SCOPES } from "../scope.ts";
import type { LoadedServers } from "../servers/not_loaded.ts";
import { setting, type SettingsLayer, settingsLayers, variable } from "../settings/settings.ts";
import { type SessionSkills, sessionSkills } from "../skills/skills.ts";
import type { SessionOptions } from "./options.ts";

/** The agent that runs the main conversation. */
export interface MainAgent {
  /** The name as given by `--agent` or the `agent` setting. */
  readonly asked: string;
  /** `default-prompt` and `exit` are what a release does with a name that it does not find. */
  readonly outcome: "found" | "default-prompt" | "exit";
  /** The agent's full id, when it is found. */
  readonly id?: string;
}

/** What a session starts with on one release. */
export interface Session extends LoadedAgents {
  /** Agents that loaded, but lost to one with the same id from a stronger place. */
  readonly shadowed: readonly Agent[];
  /** The plugins that the release accepted. */
  readonly plugins: readonly Plugin[];
  /** Strongest first. */
  readonly settings: readonly SettingsLayer[];
  readonly main?: MainAgent;
  /** The working directory. */
  readonly cwd: Entry;
  /** How it was started. */
  readonly options: SessionOptions;
  /** Its MCP servers, worked out when asked for. */
  mcpServers(): LoadedServers<SessionMcpServer>;
  /** Its language servers, worked out when asked for. */
  lspServers(): LoadedServers<SessionLspServer>;
  /** Its output styles, worked out when asked for. */
  outputStyles(): SessionStyles;
  /** The hooks of its settings and plugins, worked out when asked for. */
  hooks(): SessionHooks;
  /** Its skills and commands, worked out when asked for. */
  skills(): SessionSkills;
}

/** Resolves a session on one release. `root` is any entry of the source; `options.cwd` is taken from it. */
export function resolveSession(root: Entry, options: SessionOptions, release: Release): Session {
  return { ...lazySession(root, options, release) };
}

/**
 * A session that works out each part when it is read, so that an answer splits only at the gates of the parts that it
 * uses. Read it within the pass that made it. Parts are remembered for as long as `options` is the same object.
 */
export function lazySession(root: Entry, options: SessionOptions, release: Release): Session {
  const start = startOf(root)(options);
  const { cwd } = start;
  const sources = (): Pick<Session, "settings" | "plugins"> => ({
    settings: settingsOf(start, release),
    plugins: pluginsOf(start, release).plugins,
  });
  return {
    get agents() {
      return agentsOf(start, release).agents;
    },
    get skipped() {
      return agentsOf(start, release).skipped;
    },
    get shadowed() {
      return agentsOf(start, release).shadowed;
    },
    get plugins() {
      return pluginsOf(start, release).plugins;
    },
    get settings() {
      return settingsOf(start, release);
    },
    get main() {
      return mainOf(start, release);
    },
    cwd,
    options,
    mcpServers: () => sessionMcpServers(cwd, options, sources(), release),
    lspServers: () => lspServersOf(sources().plugins, release),
    outputStyles: () => sessionStyles(cwd, options, sources(), release),
    hooks() {
      const user = userFolder(cwd, options);
      const folders = [
        { scope: "project", folder: cwd.at(".claude") } as const,
        ...user ? [{ scope: "user", folder: user } as const] : [],
      ];
      return sessionHooks(sources(), release, folders);
    },
    skills: () => sessionSkills(cwd, options, sources(), release),
  };
}

type Start = Pick<Session, "cwd" | "options">;

const startOf = once((root: Entry) =>
  once((options: SessionOptions): Start => ({ cwd: root.at(options.cwd ?? "."), options }))
);

const settingsOf = perRelease(({ cwd, options }: Start, release) => settingsLayers(cwd, options, release));

const pluginsOf = perRelease((start: Start, release) => {
  const { cwd, options } = start;
  const settings = settingsOf(start, release);
  const given = (options.pluginDirs ?? []).map((path) => pluginAt(cwd.at(path)));
  const found = foundPlugins(cwd, options, settings, release);
  const { loaded: plugins, notLoaded } = loadPlugins(given, found.plugins, release);
  const lost = [...notLoaded, ...found.pending].map(({ plugin, reason }) => ({
    file: placeOf(plugin),
    kind: "plugin" as const,
    reason: `the whole plugin does not load: ${reason}`,
  }));
  return { plugins, lost };
});

const agentsOf = perRelease((start: Start, release): Pick<Session, "agents" | "skipped" | "shadowed"> => {
  const { cwd, options } = start;
  const settings = settingsOf(start, release);
  const { plugins, lost } = pluginsOf(start, release);

  function treesOf(scope: Scope): LoadedAgents[] {
    if (scope === "flag") return [{ agents: flagAgents(options.agents), skipped: [] }];
    if (scope === "plugin") {
      return [
        { agents: [], skipped: lost },
        ...plugins.map((plugin) => pluginAgents(plugin, release)),
      ];
    }
    if (scope === "builtin") {
      return [{ agents: builtins((name) => variable(settings, options, name), release), skipped: [] }];
    }
    return agentFolders(scope, cwd, options, release).map((folder) =>
      loadAll(folderAgentFiles(folder, scope), release)
    );
  }

  const trees = SCOPES.flatMap(treesOf);
  const winners = new Map<string, Agent>();
  const shadowed: Agent[] = [];
  for (const agent of trees.flatMap(({ agents }) => agents)) {
    const winner = winners.get(agent.id);
    if (!winner) winners.set(agent.id, agent);
    else if (!agent.file || agent.file !== winner.file) shadowed.push(agent);
  }
  return { agents: [...winners.values()], skipped: trees.flatMap(({ skipped }) => skipped), shadowed };
});

function flagAgents(definitions: SessionOptions["agents"]): Agent[] {
  return entriesOf(definitions).map(([id, definition]) => {
    const fields = new Map(entriesOf(definition));
    const missing = ["description", "prompt"].find((key) => typeof fields.get(key) !== "string");
    if (missing) throw new UsageError(`--agents: ${JSON.stringify(id)} needs a "${missing}" that is a string`);
    return { id, scope: "flag", description: fields.get("description") as string, fields };
  });
}

function builtins(variable: (name: string) => string | undefined, release: Release): Agent[] {
  const isOn = (name: string): boolean => /^(1|true|yes|on)$/i.test(variable(name)?.trim() ?? "");
  if (isOn("CLAUDE_AGENT_SDK_DISABLE_BUILTIN_AGENTS") && release.read(builtinSwitch)) return [];
  const removed = isOn("CLAUDE_CODE_DISABLE_EXPLORE_PLAN_AGENTS") && release.read(explorePlanSwitch)
    ? ["Explore", "Plan"]
    : [];
  return [...release.read(builtinAgents), ...release.read(guideAgent) ? [GUIDE_AGENT] : []].filter((id) =>
    !removed.includes(id)
  )
    .map((id) => ({ id, scope: "builtin", description: "", fields: new Map() }));
}

const mainOf = perRelease((start: Start, release): MainAgent | undefined => {
  const flag = start.options.agent;
  const asked = flag ?? setting(settingsOf(start, release), "agent") ??
    pluginsOf(start, release).plugins.map(({ folder }) => valueAt(jsonOf(folder.at("settings.json"))?.value, "agent"))
      .find((name) => name !== undefined && release.read(pluginSettingsSetAgent));
  if (typeof asked !== "string") return undefined;
  const id = lookUpAgentFlag(asked, agentsOf(start, release).agents.map(({ id }) => id), release);
  if (id !== undefined) return { asked, outcome: "found", id };
  return { asked, outcome: flag !== undefined && release.read(unknownAgentFlagExits) ? "exit" : "default-prompt" };
});

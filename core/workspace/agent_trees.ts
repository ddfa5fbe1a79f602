import { once } from "../base/once.ts";
import type { AgentFile } from "../model/agents/agent.ts";
import { folderAgentFiles } from "../model/agents/folder_agents.ts";
import { agentsFolderOf } from "../model/agents/folders.ts";
import { pluginAgentFiles } from "../model/agents/plugin_agents.ts";
import type { ConfigFolder } from "../model/config_folder.ts";
import type { Plugin } from "../model/plugins/plugin.ts";
import type { Entry } from "../source/entry.ts";

/** Agents whose ids must differ: those of one plugin, or of one project, user or managed folder. */
export interface AgentTree {
  /** The folder of the plugin, the project or the configuration. */
  readonly folder: Entry;
  readonly plugin?: Plugin;
  readonly files: readonly AgentFile[];
}

const treeOf = once((plugin: Plugin): AgentTree => ({
  folder: plugin.folder,
  plugin,
  files: pluginAgentFiles(plugin),
}));

/** The agent files of each plugin and config folder. */
export function agentTreesOf(plugins: readonly Plugin[], configFolders: readonly ConfigFolder[]): AgentTree[] {
  const managed = configFolders.filter(({ scope }) => scope === "managed").map(agentsFolderOf);
  return [
    ...plugins.map(treeOf),
    // The `.claude/` in a managed folder also looks like a project's.
    ...configFolders.filter((config) => config.scope === "managed" || !managed.includes(agentsFolderOf(config)))
      .map((config) => ({
        folder: config.project ?? config.folder,
        files: folderAgentFiles(agentsFolderOf(config), config.scope),
      })),
  ];
}

import { isWithin } from "../base/path.ts";
import { groupBy } from "../base/values.ts";
import { SPEC_FILE } from "../generate/spec/spec.ts";
import type { ConfigFolder } from "../model/config_folder.ts";
import type { HookFile } from "../model/hooks/hook_file.ts";
import { pluginHookFiles } from "../model/hooks/hooks.ts";
import { hasInstructions } from "../model/instructions/folders.ts";
import { type Marketplace, marketplaceIn } from "../model/marketplaces/marketplace.ts";
import { type Plugin, pluginAt, pluginOfEntry } from "../model/plugins/plugin.ts";
import { hasManifest } from "../model/plugins/plugin_folder.ts";
import type { SettingsFile } from "../model/settings/files.ts";
import type { SkillFile } from "../model/skills/skill.ts";
import { foldersFrom } from "../model/subfolders.ts";
import type { Entry } from "../source/entry.ts";
import { type AgentTree, agentTreesOf } from "./agent_trees.ts";
import { configFoldersAmong } from "./config_folders.ts";
import { gitIgnoredBelow, type GitOptions } from "./gitignore.ts";
import { holdsFetchedPlugins, isPluginRoot } from "./layouts.ts";
import { settingsFilesOf } from "./settings.ts";
import { type SkillTree, skillTreesOf } from "./skills.ts";
import { configFault, configIn, specIn } from "./stated_target.ts";
import type { Unreleased } from "./unreleased.ts";

/** Everything that Claude Code would read below one folder. */
export interface Workspace {
  readonly root: Entry;
  readonly plugins: readonly Plugin[];
  /** Folders that have a `.claude/` or a `.mcp.json`. */
  readonly projects: readonly Entry[];
  /** Where components lie outside plugins: projects' `.claude/`, and user and managed configuration. */
  readonly configFolders: readonly ConfigFolder[];
  readonly marketplaces: readonly Marketplace[];
  /** Folders whose `muster.yaml` describes a plugin. */
  readonly specFolders: readonly Entry[];
  /** Folders whose `muster.yaml` has a mistake or cannot be read. */
  readonly invalidSpecFolders: readonly Entry[];
  readonly agentTrees: readonly AgentTree[];
  readonly settingsFiles: readonly SettingsFile[];
  readonly hookFiles: readonly HookFile[];
  readonly skillTrees: readonly SkillTree[];
  /** The files of all `skillTrees` that some release loads. */
  readonly skillFiles: readonly SkillFile[];
  /** Folders that have a CLAUDE.md, an AGENTS.md or rules, parents first. */
  readonly instructionFolders: readonly Entry[];
  /** The plugins that changed while their version did not. Absent when their history is not known. */
  readonly unreleased?: readonly Unreleased[];
  /** The source holds only some of the tree's files. */
  readonly partial?: boolean;
}

/** What a caller knows about a tree that its files do not say. */
export interface DiscoveryOptions extends GitOptions {
  /**
   * The source holds only some of the files, so nothing is reported for being absent, such as a hook's script or an agent
   * that a rule names. A `.claude-plugin/` folder then marks a plugin even without its manifest. Default: `false`.
   */
  readonly partial?: boolean;
}

/** What discovery looks for, for people. */
export const LOOKED_FOR =
  "a plugin (.claude-plugin/plugin.json, or agents/ with .md files), a marketplace (.claude-plugin/marketplace.json), " +
  "a project (.claude/, .mcp.json, CLAUDE.md or AGENTS.md), a copy of ~/.claude, managed settings, or muster.yaml";

/**
 * Finds the plugins, marketplaces and projects below a folder.
 * `isIgnored` prunes the search, and so does what git ignores.
 *
 * @throws {UsageError} when the folder's own `muster.yaml` is not valid.
 */
export function discover(
  root: Entry,
  isIgnored: (entry: Entry) => boolean = () => false,
  options: DiscoveryOptions = {},
): Workspace {
  configIn(root);
  const isGitIgnored = gitIgnoredBelow(root, options);
  const folders = [
    ...foldersFrom(root, (folder) => isIgnored(folder) || isGitIgnored(folder) || holdsFetchedPlugins(folder)),
  ];
  const holding = (name: string): Entry[] =>
    folders.filter(({ children }) => children.some((child) => child.name === name));
  const marketplaces = holding(".claude-plugin").flatMap((folder) => marketplaceIn(folder) ?? []);
  const invalidSpecFolders = holding(SPEC_FILE).filter(configFault);
  const specFolders = holding(SPEC_FILE).filter((folder) => !configFault(folder) && specIn(folder));
  const listed = marketplaces.flatMap(({ entries }) => entries).flatMap((entry) => {
    const { folder } = entry;
    return folder?.isFolder && isWithin(root.path, folder.path) && !isIgnored(folder)
      ? pluginOfEntry(entry, folder)
      : [];
  });
  const { partial } = options;
  const isPlugin = (folder: Entry): boolean => hasManifest(folder) || partial === true && !marketplaceIn(folder);
  const plugins = distinctPlugins(
    [...isPluginRoot(root) ? [root] : [], ...holding(".claude-plugin").filter(isPlugin)].map(pluginAt),
    listed,
  );
  const configFolders = configFoldersAmong(folders, plugins);
  const projects = configFolders.flatMap(({ project }) => project ?? []);

  const settingsFiles = settingsFilesOf(configFolders, specFolders);
  const skillTrees = skillTreesOf(plugins, configFolders);
  return {
    root,
    partial,
    plugins,
    projects,
    configFolders,
    marketplaces,
    specFolders,
    invalidSpecFolders,
    settingsFiles,
    instructionFolders: [...root.name === ".claude" ? [root.parent!] : [], ...folders].filter(hasInstructions),
    agentTrees: agentTreesOf(plugins, configFolders),
    hookFiles: [...plugins.flatMap(pluginHookFiles), ...settingsFiles],
    skillTrees,
    skillFiles: skillTrees.flatMap(({ files }) => files),
  };
}

/** Each plugin once. Where an entry names components, the plugin that it installs stands in for its bare folder. */
function distinctPlugins(inFolders: readonly Plugin[], listed: readonly Plugin[]): Plugin[] {
  const groups = groupBy([...inFolders, ...listed], ({ folder, name }) => `${folder.path}\0${name}`);
  return [...groups.values()].flatMap((same) => {
    const withComponents = same.filter(({ entry }) => entry);
    return withComponents.length > 0 ? withComponents : [same[0]];
  });
}

/** Whether discovery found nothing at all. */
export function isEmpty(workspace: Workspace): boolean {
  const { plugins, configFolders, marketplaces, specFolders, invalidSpecFolders, instructionFolders } = workspace;
  return [plugins, configFolders, marketplaces, specFolders, invalidSpecFolders, instructionFolders]
    .every(({ length }) => length === 0);
}

import { once } from "../../base/once.ts";
import { isWithin } from "../../base/path.ts";
import { TESTS_FILE } from "../../generate/spec/policy_tests.ts";
import { SPEC_FILE } from "../../generate/spec/spec.ts";
import type { RuleRun } from "../../lint/run_rules.ts";
import type { ConfigFolder } from "../../model/config_folder.ts";
import type { Plugin } from "../../model/plugins/plugin.ts";
import type { Entry } from "../../source/entry.ts";
import type { SettingsScope } from "../../tables/settings_keys.ts";
import type { Target } from "../../tables/releases/target.ts";
import { styleSetsIn } from "../../workspace/output_styles.ts";
import { lspMapsIn, mcpMapsIn } from "../../workspace/servers.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Format } from "./outline.ts";

const FORMATS = {
  agent: "frontmatter",
  skill: "frontmatter",
  command: "frontmatter",
  rule: "frontmatter",
  style: "frontmatter",
  settings: "json",
  pluginSettings: "json",
  manifest: "json",
  marketplace: "json",
  hooks: "json",
  mcp: "json",
  lsp: "json",
  spec: "yaml",
  tests: "yaml",
  other: "text",
} as const satisfies Record<string, Format>;

/** What a file is to Claude Code or Muster. */
export type FileKind = keyof typeof FORMATS;

interface Role {
  readonly kind: FileKind;
  readonly plugin?: Plugin;
  /** Set for settings. */
  readonly scope?: SettingsScope;
}

/** A file, with all that decides what its names stand for. */
export interface Context extends Role {
  readonly workspace: Workspace;
  readonly file: Entry;
  readonly text: string;
  readonly format: Format;
  readonly target: Target;
  /** The configuration of the project, user or administrator that it belongs to, outside a plugin. */
  readonly config?: ConfigFolder;
}

/** The files that the loaders read, by path: an editor's file may be newer than the workspace. */
export const rolesIn: (workspace: Workspace) => ReadonlyMap<string, Role> = once((workspace: Workspace) => {
  const roles = new Map<string, Role>();
  const add = ({ path }: Entry, role: Role): unknown => roles.has(path) || roles.set(path, role);
  for (const { file } of workspace.marketplaces) add(file, { kind: "marketplace" });
  for (const plugin of workspace.plugins) {
    add(plugin.folder.at(".claude-plugin/plugin.json"), { kind: "manifest", plugin });
  }
  for (const { file, layer } of workspace.settingsFiles) add(file, { kind: "settings", scope: layer });
  for (const plugin of workspace.plugins) add(plugin.folder.at("settings.json"), { kind: "pluginSettings", plugin });
  for (const { file, plugin } of workspace.hookFiles) add(file, { kind: "hooks", plugin });
  for (const { file, plugin } of mcpMapsIn(workspace)) add(file, { kind: "mcp", plugin });
  for (const { file, plugin } of lspMapsIn(workspace)) add(file, { kind: "lsp", plugin });
  for (const { files, plugin } of workspace.agentTrees) {
    for (const { file } of files) add(file, { kind: "agent", plugin });
  }
  for (const { file, kind, plugin } of workspace.skillFiles) add(file, { kind, plugin });
  for (const { file, plugin } of styleSetsIn(workspace).flatMap(({ files }) => files)) {
    add(file, { kind: "style", plugin });
  }
  return roles;
});

/** The context of a file in a run. */
export function contextOf({ workspace, targets }: Pick<RuleRun, "workspace" | "targets">, file: Entry): Context {
  const role = rolesIn(workspace).get(file.path);
  const owner = innermost(workspace.plugins, ({ folder }) => folder, file);
  const nearest = innermost(workspace.configFolders, ({ project, folder }) => project ?? folder, file);
  // A plugin's repository may have a `.claude/` of its own.
  const isInConfig = nearest && isWithin(nearest.folder.path, file.path) &&
    !(owner && isWithin(nearest.folder.path, owner.folder.path));
  const plugin = role?.plugin ?? (isInConfig || role?.kind === "marketplace" ? undefined : owner);
  const config = plugin ? undefined : nearest;
  const kind = role?.kind ?? kindByName(file, nearest);
  const target = targets.of(workspace.root.at(file.path));
  return { ...role, kind, plugin, config, workspace, file, text: file.text ?? "", format: FORMATS[kind], target };
}

function kindByName({ name, path }: Entry, config: ConfigFolder | undefined): FileKind {
  if (name === SPEC_FILE) return "spec";
  if (name === TESTS_FILE) return "tests";
  const isRule = path.includes("/.claude/rules/") || config && isWithin(config.folder.at("rules").path, path);
  return isRule && name.endsWith(".md") ? "rule" : "other";
}

function innermost<T>(items: readonly T[], folderOf: (item: T) => Entry, file: Entry): T | undefined {
  const holding = items.filter((item) => `${file.path}/`.startsWith(folderOf(item).path.replace(/\/?$/, "/")));
  return holding.sort((a, b) => folderOf(b).path.length - folderOf(a).path.length)[0];
}

/**
 * Those of some definitions that a file can mean, strongest first: its own plugin's, the administrator's, those of the
 * projects around it, the user's, and other plugins'. Another project's are seen only from files that serve all projects.
 */
export function seenFrom<T>(
  { file, plugin, config }: Context,
  items: readonly T[],
  homeOf: (item: T) => { readonly plugin?: Plugin; readonly scope?: string; readonly folder: Entry },
): T[] {
  function rank(item: T): number {
    const home = homeOf(item);
    if (home.plugin) return home.plugin.folder.path === plugin?.folder.path ? 0 : 4;
    if (home.scope === "managed") return 1;
    if (home.scope === "user") return 3;
    if (isWithin(home.folder.path, file.path)) return 2 + 1 / (1 + home.folder.path.length);
    return config && config.scope !== "project" ? 5 : -1;
  }
  return items.map((item) => ({ item, rank: rank(item) })).filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

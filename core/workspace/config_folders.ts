import type { ConfigFolder } from "../model/config_folder.ts";
import type { Plugin } from "../model/plugins/plugin.ts";
import type { Entry } from "../source/entry.ts";
import { isManagedFolder, isUserFolder, isUserFolderInDotfiles } from "./layouts.ts";

/** The project, user and managed configuration among the folders of a tree, of which the first is its root. */
export function configFoldersAmong(folders: readonly Entry[], plugins: readonly Plugin[]): ConfigFolder[] {
  const [root] = folders;
  const pluginFolders = new Set(plugins.map(({ folder }) => folder));
  const isInPlugin = (folder: Entry): boolean => [...folder.upwards()].some((above) => pluginFolders.has(above));
  const user = folders.filter((folder) =>
    (folder === root ? isUserFolder(folder) : isUserFolderInDotfiles(folder)) && !isInPlugin(folder)
  );

  function isProject(folder: Entry): boolean {
    const has = (name: string): boolean => folder.children.some((child) => child.name === name);
    if (has(".claude") && folder.at(".claude").isFolder && !user.includes(folder.at(".claude"))) return true;
    // Other tools' folders, and plugins that nothing lists, have a file of this name too.
    return has(".mcp.json") && !isInPlugin(folder) && !user.includes(folder) &&
      (folder === root || !folder.name.startsWith(".")) && folder.name !== ".claude" &&
      !folder.at(".mcp.json").text?.includes("CLAUDE_PLUGIN_ROOT");
  }

  const projects = [
    ...root.name === ".claude" && !user.includes(root) ? [root.parent!] : [],
    ...folders.filter(isProject),
  ];
  return [
    ...projects.map((project) => ({ scope: "project" as const, folder: project.at(".claude"), project })),
    ...user.map((folder) => ({ scope: "user" as const, folder })),
    ...folders.filter(isManagedFolder).map((folder) => ({ scope: "managed" as const, folder })),
  ];
}

import { once } from "../../../base/once.ts";
import { foldersFrom } from "../../../model/subfolders.ts";
import type { Entry } from "../../../source/entry.ts";
import { isGitIgnored } from "../../../workspace/gitignore.ts";
import type { Workspace } from "../../../workspace/workspace.ts";

/** A plugin's folder or a folder of configuration, with the folders below it. */
export interface SharedTree {
  readonly file: Entry;
  folders(): readonly Entry[];
}

/** The trees whose files reach other machines, each folder in one of them. */
export const sharedTrees: (workspace: Workspace) => readonly SharedTree[] = once(
  ({ plugins, configFolders }: Workspace) => {
    const tops = [...new Set([...plugins, ...configFolders].map(({ folder }) => folder))];
    const below = once((
      top: Entry,
    ) => [...foldersFrom(top, (folder) => tops.includes(folder) || isGitIgnored(folder))]);
    return tops.map((file) => ({ file, folders: () => below(file) }));
  },
);

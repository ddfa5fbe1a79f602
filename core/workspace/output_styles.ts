import { once } from "../base/once.ts";
import { pluginStyleFiles, type StyleFile, styleFilesIn } from "../model/output_styles/styles.ts";
import type { Entry } from "../source/entry.ts";
import type { Workspace } from "./workspace.ts";

/** The output styles of one plugin or folder of configuration, whose names must differ. */
export interface StyleSet {
  /** The first of them. */
  readonly file: Entry;
  readonly files: readonly StyleFile[];
}

/** The output styles of a workspace. */
export const styleSetsIn: (workspace: Workspace) => readonly StyleSet[] = once((
  { plugins, configFolders }: Workspace,
) =>
  [...plugins.map(pluginStyleFiles), ...configFolders.map(styleFilesIn)]
    .flatMap((files) => files.length > 0 ? [{ file: files[0].file, files }] : [])
);

import type { ConfigFolder } from "../model/config_folder.ts";
import { type SettingsFile, settingsFile, settingsFilesIn } from "../model/settings/files.ts";
import type { Entry } from "../source/entry.ts";

/** The settings files of a tree: those of each config folder, and the two that Muster generates beside a spec. */
export function settingsFilesOf(configFolders: readonly ConfigFolder[], specFolders: readonly Entry[]): SettingsFile[] {
  return [
    ...configFolders.flatMap((folder) => settingsFilesIn(folder).reverse()),
    ...specFolders.flatMap((folder) =>
      (["project", "managed"] as const).flatMap((layer) => settingsFile(layer, folder.at(`settings/${layer}.json`)))
    ),
  ];
}

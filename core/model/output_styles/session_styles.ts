import { asText } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import type { Release } from "../../tables/releases/release.ts";
import { projectFolders } from "../agents/folders.ts";
import { type ConfigFolder, userFolder } from "../config_folder.ts";
import type { Plugin } from "../plugins/plugin.ts";
import type { SessionOptions } from "../session/options.ts";
import { setting, type SettingsLayer } from "../settings/settings.ts";
import { builtinStyle, type LoadedStyles, loadStyles, pluginStyleFiles, styleFilesIn } from "./styles.ts";

/** The output styles that a session can select, apart from the built-in ones. */
export interface SessionStyles extends LoadedStyles {
  /** The id of the style in effect, which may be built in. It is `default` when `outputStyle` matches none. */
  readonly selected: string;
}

/** The output styles of a session. */
export function sessionStyles(
  cwd: Entry,
  options: SessionOptions,
  { settings, plugins }: { readonly settings: readonly SettingsLayer[]; readonly plugins: readonly Plugin[] },
  release: Release,
): SessionStyles {
  const user = userFolder(cwd, options);
  const folders: ConfigFolder[] = [
    ...options.managed === undefined ? [] : [{ scope: "managed" as const, folder: cwd.at(options.managed) }],
    ...projectFolders("output-styles", cwd, options, release)
      .map(({ parent }) => ({ scope: "project" as const, folder: parent! })),
    ...user ? [{ scope: "user" as const, folder: user }] : [],
  ];
  const styles = loadStyles([...folders.flatMap(styleFilesIn), ...plugins.flatMap(pluginStyleFiles)], release);
  const asked = asText(setting(settings, "outputStyle") ?? "default");
  const chosen = styles.loaded.find(({ forced }) => forced) ?? styles.loaded.find(({ id }) => id === asked);
  return { ...styles, selected: chosen?.id ?? builtinStyle(asked, release) ?? "default" };
}

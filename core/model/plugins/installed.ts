import { code } from "../../base/text.ts";
import { entriesOf, itemsOf, textAt, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import {
  firstSessionLoadsPlugin,
  folderPluginRunsInPlace,
  skillsFolderPlugins,
  trustedProjectAddsMarketplace,
} from "../../tables/gates/install.ts";
import type { Release } from "../../tables/releases/release.ts";
import { userFolder, userStateFile } from "../config_folder.ts";
import { entryFlaws, marketplaceFlaws } from "../marketplaces/flaws.ts";
import { type Marketplace, marketplaceIn } from "../marketplaces/marketplace.ts";
import { restrictionOn } from "../marketplaces/restrictions.ts";
import { jsonOf } from "../parsed.ts";
import type { SessionOptions } from "../session/options.ts";
import { setting, type SettingsLayer } from "../settings/settings.ts";
import type { LoadedPlugins } from "./load.ts";
import { type Plugin, pluginAt, pluginOfEntry } from "./plugin.ts";
import { hasManifest } from "./plugin_folder.ts";

/** The plugins that a session finds without `--plugin-dir`. */
export interface FoundPlugins {
  readonly plugins: readonly Plugin[];
  /** Those that a later session will have, and those that managed settings bar. */
  readonly pending: LoadedPlugins["notLoaded"];
}

/** The plugins that settings enable and that are there, and those under `.claude/skills`. Both need a home folder. */
export function foundPlugins(
  cwd: Entry,
  options: SessionOptions,
  layers: readonly SettingsLayer[],
  release: Release,
): FoundPlugins {
  const user = userFolder(cwd, options);
  if (!user) return { plugins: [], pending: [] };
  const stored = (file: string, ...path: string[]): unknown => valueAt(jsonOf(user.at(file))?.value, ...path);
  const isTrusted = (): boolean =>
    valueAt(jsonOf(userStateFile(cwd, options)!)?.value, "projects", cwd.path, "hasTrustDialogAccepted") === true;
  const plugins: Plugin[] = [];
  const pending: LoadedPlugins["notLoaded"][number][] = [];

  function marketplaceAt(path: string | undefined): Marketplace | undefined {
    const marketplace = path === undefined ? undefined : marketplaceIn(cwd.at(path));
    return marketplace && marketplaceFlaws(marketplace, release).length === 0 ? marketplace : undefined;
  }

  for (const id of enabledIds(layers)) {
    const [name, from = ""] = id.split("@");
    const known = stored("plugins/known_marketplaces.json", from);
    const source = known ? valueAt(known, "source") : setting(layers, "extraKnownMarketplaces", from, "source");
    const isFolder = textAt(source, "source") === "directory";
    const marketplace = marketplaceAt(known ? textAt(known, "installLocation") : textAt(source, "path"));
    const entry = marketplace?.entries.find((each) => each.name === name);
    if (!entry || entryFlaws(entry, release).length > 0) continue;
    const inPlace = isFolder && entry.folder?.isFolder ? entry.folder : undefined;
    const restriction = restrictionOn(source, layers, release);
    if (restriction) {
      const reason = `${code(restriction.key)} in managed settings bars its marketplace`;
      const folder = entry.folder ?? marketplace!.folder;
      pending.push({ plugin: pluginOfEntry(entry, folder), file: folder, kind: "barred", reason });
      continue;
    }
    if (!known) {
      if (!inPlace || !isTrusted() || !release.read(trustedProjectAddsMarketplace)) continue;
      if (release.read(firstSessionLoadsPlugin)) {
        plugins.push(pluginOfEntry(entry, inPlace));
        continue;
      }
      const reason = "this session only adds its marketplace, and the next one loads it";
      pending.push({ plugin: pluginOfEntry(entry, inPlace), file: inPlace, kind: "next-session", reason });
      continue;
    }
    const copy = installedCopy(stored("plugins/installed_plugins.json", "plugins", id), cwd);
    const folder = inPlace && (!copy || release.read(folderPluginRunsInPlace)) ? inPlace : copy;
    if (folder) plugins.push(pluginOfEntry(entry, folder));
  }

  for (const base of new Set([user, cwd.at(".claude")])) {
    const found = base.at("skills").children.filter(hasManifest).map(pluginAt)
      .filter(({ name }) => setting(layers, "enabledPlugins", `${name}@skills-dir`) !== false);
    if (found.length > 0 && (base === user || isTrusted()) && release.read(skillsFolderPlugins)) plugins.push(...found);
  }
  return { plugins, pending };
}

function enabledIds(layers: readonly SettingsLayer[]): string[] {
  const ids = layers.flatMap(({ json }) => entriesOf(valueAt(json.value, "enabledPlugins")).map(([id]) => id));
  return [...new Set(ids)].filter((id) => setting(layers, "enabledPlugins", id) === true);
}

function installedCopy(installs: unknown, cwd: Entry): Entry | undefined {
  return itemsOf(installs)
    .filter((install) => textAt(install, "scope") === "user" || textAt(install, "projectPath") === cwd.path)
    .flatMap((install) => textAt(install, "installPath") ?? [])
    .map((path) => cwd.at(path))
    .find((folder) => folder.isFolder);
}

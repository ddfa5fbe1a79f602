import type { HookFile } from "../model/hooks/hook_file.ts";
import { type HookSwitch, switchAgainst, switchAgainstPlugin } from "../model/hooks/session_hooks.ts";
import { readSettings, type SettingsLayer, settingsLayers } from "../model/settings/settings.ts";
import type { Release } from "../tables/releases/release.ts";
import type { Workspace } from "./workspace.ts";

/** The setting that turns a file's hooks off, among the settings of its project or the policy of its plugin. */
export function switchBeside(hookFile: HookFile, workspace: Workspace, release: Release): HookSwitch | undefined {
  // Which settings a release reads matters only where some file sets a switch.
  if (!workspace.settingsFiles.some(({ json }) => /disableAllHooks|allowManagedHooksOnly/.test(json.text))) return;
  const settings = settingsBeside(hookFile, workspace, release);
  if (hookFile.plugin) return switchAgainstPlugin(hookFile.plugin, settings, release);
  return switchAgainst(settings.find(({ file }) => file === hookFile.file)?.layer ?? "project", settings);
}

function settingsBeside({ file, plugin }: HookFile, { settingsFiles }: Workspace, release: Release): SettingsLayer[] {
  const project = settingsFiles.find((settings) => settings.file === file)?.project;
  if (project) return settingsLayers(project, {}, release);
  const folder = plugin?.folder.at("settings") ?? file.parent!;
  return readSettings(settingsFiles.filter(({ file }) => file.parent === folder).reverse(), release);
}

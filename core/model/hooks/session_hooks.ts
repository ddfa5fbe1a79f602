import { entriesOf, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import { forcedPluginKeepsHooks } from "../../tables/gates/hook_handlers.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Agent } from "../agents/agent.ts";
import type { ConfigFolder } from "../config_folder.ts";
import type { Loaded, NotLoaded } from "../not_loaded.ts";
import type { Plugin } from "../plugins/plugin.ts";
import { setting, type SettingsLayer } from "../settings/settings.ts";
import { hookFlaws } from "./flaws.ts";
import { agentHookText } from "./frontmatter_hooks.ts";
import type { HookText } from "./hook_file.ts";
import { activeGroups, type HookGroup, pluginHookFiles } from "./hooks.ts";
import { unreadInConfigFolder, unreadInPlugin } from "./unread_files.ts";

/** A group of hooks that a session runs. */
export interface SessionHook extends HookGroup {
  readonly scope: SettingsLayer["layer"] | Agent["scope"];
  /** Absent when a flag holds the hook. */
  readonly file?: Entry;
  readonly plugin?: Plugin;
}

/** The hooks of a session. */
export interface SessionHooks extends Loaded<SessionHook, HookLoss> {
  /** The groups that would run but for a setting. Each is in `notLoaded` too. */
  readonly turnedOff: readonly (SessionHook & { readonly by: HookSwitch })[];
}

/** Why a hook does not load. */
export type HookLoss = "malformed" | "turned-off" | "misplaced";

/** A setting that turns hooks off. */
export type HookSwitch = "disableAllHooks" | "allowManagedHooksOnly";

/** The setting that turns off the hooks of a scope, if one does. `settings` are strongest first. */
export function switchAgainst(scope: SessionHook["scope"], settings: readonly SettingsLayer[]): HookSwitch | undefined {
  const managed = settings.filter(({ layer }) => layer === "managed");
  if (setting(scope === "managed" ? managed : settings, "disableAllHooks") === true) return "disableAllHooks";
  if (scope !== "managed" && setting(managed, "allowManagedHooksOnly") === true) return "allowManagedHooksOnly";
}

/** The hooks that a session has from its settings and plugins. `folders` are searched for misplaced files of hooks. */
export function sessionHooks(
  { settings, plugins }: { readonly settings: readonly SettingsLayer[]; readonly plugins: readonly Plugin[] },
  release: Release,
  folders: readonly ConfigFolder[] = [],
): SessionHooks {
  const sources: [SessionHook["scope"], HookText][] = [
    ...settings.map((text): [SessionHook["scope"], HookText] => [text.layer, text]),
    ...plugins.flatMap((plugin) => pluginHookFiles(plugin)).map((text): ["plugin", HookText] => ["plugin", text]),
  ];
  const loaded: SessionHook[] = [];
  const turnedOff: SessionHooks["turnedOff"][number][] = [];
  const notLoaded: NotLoaded<HookLoss>[] = [
    ...folders.flatMap(unreadInConfigFolder),
    ...plugins.flatMap(unreadInPlugin),
  ];
  for (const [scope, text] of sources) {
    const { file, json, plugin } = text;
    const by = plugin ? switchAgainstPlugin(plugin, settings, release) : switchAgainst(scope, settings);
    for (const { reason, extent, help, fix } of hookFlaws(text, release)) {
      if (file) notLoaded.push({ file, kind: "malformed", reason, extent, help, fix });
    }
    for (const group of activeGroups(text, release)) {
      const hook = { ...group, scope, file, plugin };
      if (!by) {
        loaded.push(hook);
        continue;
      }
      turnedOff.push({ ...hook, by });
      const reason = `\`${by}\` turns off its ${group.event} hook`;
      if (file) notLoaded.push({ file, kind: "turned-off", reason, extent: json.valueExtent(group.path) });
    }
  }
  return { loaded, turnedOff, notLoaded };
}

/** The hooks that an agent's frontmatter adds while it runs, where the release honours that field. */
export function agentHooks(agent: Agent, settings: readonly SettingsLayer[], release: Release): SessionHook[] {
  const { scope, file } = agent;
  const text = agentHookText(agent);
  if (!text || switchAgainst(scope, settings)) return [];
  return activeGroups(text, release).map((group) => ({ ...group, scope, file }));
}

/** The setting that turns off a plugin's hooks, if one does. */
export function switchAgainstPlugin(
  { name }: Plugin,
  settings: readonly SettingsLayer[],
  release: Release,
): HookSwitch | undefined {
  const by = switchAgainst("plugin", settings);
  const isForced = (): boolean =>
    settings.filter(({ layer }) => layer === "managed").flatMap(({ json }) =>
      entriesOf(valueAt(json.value, "enabledPlugins"))
    )
      .some(([id, isOn]) => isOn === true && id.startsWith(`${name}@`));
  return by === "allowManagedHooksOnly" && isForced() && release.read(forcedPluginKeepsHooks) ? undefined : by;
}

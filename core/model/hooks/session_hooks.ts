import type { Entry } from "../../source/entry.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Agent } from "../agents/agent.ts";
import type { Loaded, NotLoaded } from "../not_loaded.ts";
import type { Plugin } from "../plugins/plugin.ts";
import { setting, type SettingsLayer } from "../settings/settings.ts";
import { hookFlaws } from "./flaws.ts";
import type { HookText } from "./hook_file.ts";
import { activeGroups, frontmatterGroups, type HookGroup, pluginHookFiles } from "./hooks.ts";

/** A group of hooks that a session runs. */
export interface SessionHook extends HookGroup {
  readonly scope: SettingsLayer["layer"] | Agent["scope"];
  /** Absent when a flag holds the hook. */
  readonly file?: Entry;
  readonly plugin?: Plugin;
}

/** The hooks of a session. */
export interface SessionHooks extends Loaded<SessionHook, "malformed" | "turned-off"> {
  /** The groups that would run but for a setting. Each is in `notLoaded` too. */
  readonly turnedOff: readonly (SessionHook & { readonly by: HookSwitch })[];
}

/** A setting that turns hooks off. */
export type HookSwitch = "disableAllHooks" | "allowManagedHooksOnly";

/** The setting that turns off the hooks of a scope, if one does. `settings` are strongest first. */
export function switchAgainst(scope: SessionHook["scope"], settings: readonly SettingsLayer[]): HookSwitch | undefined {
  const managed = settings.filter(({ layer }) => layer === "managed");
  if (setting(scope === "managed" ? managed : settings, "disableAllHooks") === true) return "disableAllHooks";
  if (scope !== "managed" && setting(managed, "allowManagedHooksOnly") === true) return "allowManagedHooksOnly";
}

/** The hooks that a session has from its settings and plugins. */
export function sessionHooks(
  { settings, plugins }: { readonly settings: readonly SettingsLayer[]; readonly plugins: readonly Plugin[] },
  release: Release,
): SessionHooks {
  const sources: [SessionHook["scope"], HookText][] = [
    ...settings.map((text): [SessionHook["scope"], HookText] => [text.layer, text]),
    ...plugins.flatMap((plugin) => pluginHookFiles(plugin)).map((text): ["plugin", HookText] => ["plugin", text]),
  ];
  const loaded: SessionHook[] = [];
  const turnedOff: SessionHooks["turnedOff"][number][] = [];
  const notLoaded: NotLoaded<"malformed" | "turned-off">[] = [];
  for (const [scope, text] of sources) {
    const { file, json, plugin } = text;
    const by = switchAgainst(scope, settings);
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
export function agentHooks({ fields, scope, file }: Agent, settings: readonly SettingsLayer[]): SessionHook[] {
  if (switchAgainst(scope, settings)) return [];
  return frontmatterGroups(fields.get("hooks")).map((group) => ({ ...group, scope, file }));
}

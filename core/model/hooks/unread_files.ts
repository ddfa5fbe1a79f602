import { asText, entriesOf, isRecord, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import { hookEvents } from "../../tables/gates/hook_events.ts";
import type { ConfigFolder } from "../config_folder.ts";
import type { NotLoaded } from "../not_loaded.ts";
import { jsonOf } from "../parsed.ts";
import type { Plugin } from "../plugins/plugin.ts";
import { pluginHookFiles } from "./hooks.ts";

/** A file of hooks in a place where no release looks. */
export type UnreadHookFile = NotLoaded<"misplaced"> & { readonly help: string };

/** The files of hooks in a config folder, where only settings hold hooks. */
export function unreadInConfigFolder({ folder, scope, project }: ConfigFolder): UnreadHookFile[] {
  const settings = scope === "managed" ? "managed-settings.json" : "settings.json";
  const named = ["hooks.json", "hooks.local.json", "config.json", "claude.json"].map((name) => folder.at(name));
  return [...named, ...folder.at("hooks").children, (project ?? folder).at(".claude.json")].filter(holdsHooks)
    .map((file) => ({
      file,
      kind: "misplaced",
      reason: "outside a plugin, hooks are read only from settings files",
      help: `move them out of this file, to \`hooks\` in ${folder.name === ".claude" ? ".claude/" : ""}${settings}`,
    }));
}

/** The files of hooks in a plugin that has none where a release looks. Beside one that loads, they are another tool's. */
export function unreadInPlugin(plugin: Plugin): UnreadHookFile[] {
  if (pluginHookFiles(plugin).length > 0) return [];
  const { folder } = plugin;
  const places = ["hooks.json", ".claude-plugin/hooks.json"].map((path) => folder.at(path));
  return [...places, ...folder.at("hooks").children].filter(holdsHooks).map((file) => ({
    file,
    kind: "misplaced",
    reason: "a plugin's hooks are read from hooks/hooks.json, or from a file that its manifest names",
    help: "move this file to hooks/hooks.json",
  }));
}

function holdsHooks(file: Entry): boolean {
  if (!file.name.endsWith(".json") || /example|sample|template|snippet|cursor|codex|copilot|gemini/i.test(file.name)) {
    return false;
  }
  const value = file.isFile ? jsonOf(file)?.value : undefined;
  const events = valueAt(value, "hooks") ?? value;
  if (Array.isArray(events)) return events.some((entry) => hookEvents.has(asText(valueAt(entry, "event"))));
  return isRecord(events) && entriesOf(events).some(([event]) => hookEvents.has(event));
}

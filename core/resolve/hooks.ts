import type { JsonDocument, JsonPath } from "../parse/json.ts";
import { type Entry, once } from "../source/entry.ts";
import { entriesOf, isRecord, itemsOf, valueAt } from "../values.ts";
import { readManifest } from "./manifest.ts";
import type { Plugin } from "./plugin_agents.ts";
import { jsonOf } from "./settings.ts";

/** A JSON file that holds hooks under its `hooks` key: a plugin's hooks file, a manifest or a settings file. */
export interface HookFile {
  readonly file: Entry;
  readonly json: JsonDocument;
  /** Absent for a settings file. */
  readonly plugin?: Plugin;
}

/** One entry of an event's list: a matcher and its handlers. */
export interface HookGroup {
  readonly event: string;
  readonly path: JsonPath;
  readonly matcher?: string;
  readonly handlers: readonly unknown[];
}

/** The files that a plugin takes hooks from: the default one, and those that its manifest names or holds inline. */
export const pluginHookFiles: (plugin: Plugin) => readonly HookFile[] = once((plugin: Plugin) => {
  const manifest = readManifest(plugin.folder);
  const declared = valueAt(manifest.json?.value, "hooks");
  const named = ["hooks/hooks.json", declared].flat().filter((path) => typeof path === "string");
  return [...new Set(named.map((path) => plugin.folder.at(path))), ...isRecord(declared) ? [manifest.file] : []]
    .flatMap((file) => {
      const json = jsonOf(file);
      return json ? [{ file, json, plugin }] : [];
    });
});

/** The groups under a value's `hooks` key, whatever a release makes of the rest. */
export function hookGroups(value: unknown): HookGroup[] {
  return entriesOf(valueAt(value, "hooks")).flatMap(([event, groups]) =>
    itemsOf(groups).map((group, index) => {
      const matcher = valueAt(group, "matcher");
      return {
        event,
        path: ["hooks", event, index],
        matcher: typeof matcher === "string" ? matcher : undefined,
        handlers: itemsOf(valueAt(group, "hooks")),
      };
    })
  );
}

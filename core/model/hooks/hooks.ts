import { once } from "../../base/once.ts";
import { entriesOf, isRecord, itemsOf, valueAt } from "../../base/values.ts";
import type { JsonPath } from "../../syntax/json.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import { jsonOf } from "../parsed.ts";
import { declarationsOf, declaredPaths } from "../plugins/declared.ts";
import { entryReplacesHooks } from "../plugins/entry_components.ts";
import type { Plugin } from "../plugins/plugin.ts";
import { eventMapPaths, type HookFlaw, hookFlaws } from "./flaws.ts";
import type { HookFile, HookText } from "./hook_file.ts";

/** One entry of an event's list: a matcher and its handlers. */
export interface HookGroup {
  readonly event: string;
  readonly path: JsonPath;
  readonly matcher?: string;
  readonly handlers: readonly unknown[];
}

/** The files that a plugin takes hooks from: the default one, and those that its manifest names or holds inline. */
export const pluginHookFiles: (plugin: Plugin) => readonly HookFile[] = once((plugin: Plugin) => {
  const named = new Set([plugin.folder.at("hooks/hooks.json"), ...declaredPaths(plugin, "hooks")]);
  return [
    ...[...named].flatMap((file) => {
      const json = jsonOf(file);
      return json ? [{ file, json, plugin }] : [];
    }),
    ...declarationsOf(plugin, "hooks").filter(({ value }) => [value].flat().some(isRecord))
      .map(({ file, json, path }) => ({ file, json, plugin, inlineAt: path })),
  ];
});

function hookGroups(value: unknown, root: JsonPath): HookGroup[] {
  return entriesOf(valueAt(value, ...root)).flatMap(([event, groups]) =>
    itemsOf(groups).map((group, index) => {
      const matcher = valueAt(group, "matcher");
      return {
        event,
        path: [...root, event, index],
        matcher: typeof matcher === "string" ? matcher : undefined,
        handlers: itemsOf(valueAt(group, "hooks")),
      };
    })
  );
}

/** Every group that a file holds, whatever a release makes of them. */
export const writtenGroups: (hookFile: HookText) => readonly HookGroup[] = once((hookFile: HookText) =>
  eventMapPaths(hookFile).flatMap((root) => hookGroups(hookFile.json.value, root))
);

/** The groups that a release keeps of a plugin's file or of settings that it reads, without the handlers that it drops. */
export function activeGroups(hookFile: HookText, release: Release): HookGroup[] {
  const flaws = hookFlaws(hookFile, release);
  if (flaws.some(({ loses }) => loses !== "hook")) return [];
  const isKept = (path: JsonPath): boolean => !flaws.some((flaw) => flaw.path.every((step, at) => step === path[at]));
  const { plugin, json } = hookFile;
  const isReplaced = (event: string): boolean =>
    plugin?.entry !== undefined && plugin.entry.json !== json && entryReplacesHooks(plugin, event, release);
  return writtenGroups(hookFile).filter(({ path, event }) => isKept(path) && !isReplaced(event))
    .map((group) => ({ ...group, handlers: group.handlers.filter((_, at) => isKept([...group.path, "hooks", at])) }))
    .filter(({ handlers }) => handlers.length > 0);
}

/** The flaws in its hooks for which a release drops a whole plugin. */
export const hookFlawsLosingPlugin: (plugin: Plugin, release: Release) => readonly HookFlaw[] = perRelease(
  (plugin: Plugin, release) =>
    pluginHookFiles(plugin).flatMap((hookFile) => hookFlaws(hookFile, release))
      .filter(({ loses }) => loses === "plugin"),
);

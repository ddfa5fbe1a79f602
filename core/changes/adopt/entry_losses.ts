import { code, listed } from "../../base/text.ts";
import { entriesOf, itemsOf, valueAt } from "../../base/values.ts";
import { HOOKS_FILE } from "../../generate/derived/hooks.ts";
import { MANIFEST_FILE } from "../../generate/derived/manifests.ts";
import { hasGuard, type Spec, specTarget } from "../../generate/spec/spec.ts";
import { marketplaceIn } from "../../model/marketplaces/marketplace.ts";
import { jsonOf } from "../../model/parsed.ts";
import { entryReplacesHooks, strictConflict, whyEntryKeyIgnored } from "../../model/plugins/entry_components.ts";
import { type Plugin, pluginOfEntry } from "../../model/plugins/plugin.ts";
import type { Entry } from "../../source/entry.ts";
import type { Release } from "../../tables/releases/release.ts";
import { passes } from "../../tables/releases/spans.ts";
import { refusal } from "./own_json.ts";

/** A key of a marketplace entry that stands in the way, and what to do about it. */
type Obstacle = readonly [key: string, problem: string];

/** Refuses when a marketplace entry would install something else from the folder as it is `after` adoption. */
export function refuseEntryLosses(before: Entry, after: Entry, spec: Spec): void {
  const entries = [...before.upwards()].flatMap((above) => marketplaceIn(above)?.entries ?? [])
    .filter(({ folder }) => folder === before);
  for (const entry of entries) {
    const [was, is] = [pluginOfEntry(entry, before), pluginOfEntry(entry, after)];
    for (const { value } of passes(specTarget(spec), (release) => obstacle(was, is, spec, release))) {
      if (value) throw refusal(entry.file, entry.json.keyExtent([...entry.path, value[0]]).start, value[1]);
    }
  }
}

function obstacle(was: Plugin, is: Plugin, spec: Spec, release: Release): Obstacle | undefined {
  if (!is.entry) return undefined;
  if (strictConflict(is, release) && !strictConflict(was, release)) {
    return [
      "strict",
      'with `"strict": false` this entry stops the plugin from loading once it has a plugin.json; ' +
      "remove `strict`, so that the entry adds to plugin.json",
    ];
  }
  if (whyEntryKeyIgnored(is, "mcpServers") && !whyEntryKeyIgnored(was, "mcpServers")) {
    return [
      "mcpServers",
      "this entry's `mcpServers` is ignored once the plugin has a plugin.json; move the servers into its .mcp.json",
    ];
  }
  const started = eventsIn(was).filter((event) =>
    entryReplacesHooks(was, event, release) && !entryReplacesHooks(is, event, release)
  );
  if (started.length > 0) {
    return [
      "hooks",
      `this entry's \`hooks\` replaces all of ${HOOKS_FILE} only while there is no ${MANIFEST_FILE}, so the hooks on ` +
      `${listed(started.map(code))} would start to run; keep those that you want in ${HOOKS_FILE}, and remove this key`,
    ];
  }
  const hidden = eventsIn(is).filter((event) => entryReplacesHooks(is, event, release));
  if (!hasGuard(spec) || !hidden.some((event) => groupsOf(is, event) > (spec.hooks[event]?.length ?? 0))) return;
  return [
    "hooks",
    `this entry's hooks on ${listed(hidden.map(code))} would replace the guard's; ` +
    `move them into ${HOOKS_FILE}, or pass --no-guard`,
  ];
}

function hooksIn({ folder }: Plugin): unknown {
  return valueAt(jsonOf(folder.at(HOOKS_FILE))?.value, "hooks");
}

function eventsIn(plugin: Plugin): string[] {
  return entriesOf(hooksIn(plugin)).map(([event]) => event);
}

function groupsOf(plugin: Plugin, event: string): number {
  return itemsOf(valueAt(hooksIn(plugin), event)).length;
}

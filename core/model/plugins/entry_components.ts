import { unsafeFix } from "../../base/edit.ts";
import { once } from "../../base/once.ts";
import { code, listed } from "../../base/text.ts";
import { entriesOf, isRecord, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import {
  entryHookPathKeepsDefaultHooks,
  rootEntryLimitsSkills,
  strictFalseConflicts,
} from "../../tables/gates/marketplace.ts";
import type { Release } from "../../tables/releases/release.ts";
import { type MarketplaceEntry, marketplaceIn } from "../marketplaces/marketplace.ts";
import type { NotLoaded } from "../not_loaded.ts";
import type { Plugin } from "./plugin.ts";
import { hasManifest } from "./plugin_folder.ts";

// How the components that a marketplace entry names combine with the plugin's own. Mostly they add to them.

const CONFLICTING_KEYS = ["agents", "commands", "skills", "hooks", "outputStyles"];

/** Why what a plugin's entry has under a key is never read, if that is so. */
export function whyEntryKeyIgnored({ folder, entry }: Plugin, key: string): string | undefined {
  const value = valueAt(entry?.value, key);
  if (value === undefined) return undefined;
  if (key === "hooks" && !isRecord(value)) {
    return "a marketplace entry takes `hooks` only as an object, not a path or an array";
  }
  if (key === "mcpServers" && hasManifest(folder)) {
    return "an entry's `mcpServers` is read only when the plugin has no plugin.json";
  }
}

/** The conflict between an entry with `strict: false` and a plugin.json, which keeps the plugin from loading. */
export function strictConflict({ folder, entry }: Plugin, release: Release): NotLoaded<"strict"> | undefined {
  if (!entry || valueAt(entry.value, "strict") !== false || !hasManifest(folder)) return undefined;
  const keys = CONFLICTING_KEYS.filter((key) => valueAt(entry.value, key) !== undefined);
  if (keys.length === 0 || !release.read(strictFalseConflicts)) return undefined;
  const path = [...entry.path, "strict"];
  return {
    file: entry.file,
    kind: "strict",
    extent: entry.json.valueExtent(path),
    reason: `its marketplace entry has \`"strict": false\` and names ${
      listed(keys.map(code))
    }, while the plugin has a plugin.json`,
    help: "remove `strict`, so that the entry adds to plugin.json, or delete plugin.json",
    fix: unsafeFix(...entry.json.removal(path)),
  };
}

/** Whether a plugin's own hooks on an event are lost to those of its entry. */
export function entryReplacesHooks({ folder, entry }: Plugin, event: string, release: Release): boolean {
  const hooks = valueAt(entry?.value, "hooks");
  if (hooks === undefined) return false;
  if (hasManifest(folder)) return entriesOf(hooks).some(([key]) => key === event);
  return isRecord(hooks) || !release.read(entryHookPathKeepsDefaultHooks);
}

/** Whether only the skills that a plugin's entry lists load, and not all of `skills/`. */
export function entryLimitsSkills({ folder, entry }: Plugin, release: Release): boolean {
  return entry !== undefined && onlySkillsIn(folder)(entry) !== undefined && release.read(rootEntryLimitsSkills);
}

/** Whether any entry with this plugin's source loads the skill in a folder of `skills/`, on the newest releases. */
export function someEntryLoadsSkill({ folder, entry }: Plugin, skill: Entry): boolean {
  return !entry?.isAtRoot || marketplaceIn(entry.folder!)!.entries
    .some((each) => each.isAtRoot && (onlySkillsIn(folder)(each)?.includes(skill) ?? true));
}

/** The skills that an entry at the marketplace's root limits itself to, if it does. */
const onlySkillsIn = once((folder: Entry) =>
  once(({ isAtRoot, value }: MarketplaceEntry): Entry[] | undefined => {
    const paths = [valueAt(value, "skills")].flat().flatMap((path) => typeof path === "string" ? folder.at(path) : []);
    const isLimited = paths.some(({ stat }) => stat) && !paths.includes(folder) && !paths.includes(folder.at("skills"));
    return isAtRoot && isLimited ? paths : undefined;
  })
);

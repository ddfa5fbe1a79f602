import { folded, isWithin } from "../base/path.ts";
import { asText, textAt } from "../base/values.ts";
import { type Marketplace, type MarketplaceEntry, marketplaceIn } from "../model/marketplaces/marketplace.ts";
import type { Entry } from "../source/entry.ts";
import { highestVersion } from "../tables/releases/semver.ts";
import { requiredSpec } from "./sync/sync.ts";

/**
 * The version that a release raises. Where the spec's `manifest` hides its `version`, people may have installed a higher
 * one: that of the manifest, or with none there, of a marketplace entry.
 */
export function publishedVersion(folder: Entry, top = "/"): string {
  const { version, manifest } = requiredSpec(folder);
  if (manifest?.version === undefined) return version;
  const listed = marketplacesAbove(folder, top).flatMap((marketplace) => entriesFor(marketplace, folder))
    .flatMap(({ value }) => textAt(value, "version") ?? []);
  return highestVersion([version, asText(manifest.version), ...listed])!;
}

/** The marketplaces in a folder and above it, as far as `top`. */
export function marketplacesAbove(folder: Entry, top = "/"): Marketplace[] {
  return [...folder.upwards()].filter(({ path }) => isWithin(top, path)).flatMap((above) => marketplaceIn(above) ?? []);
}

/** A marketplace's entries whose source is this folder. */
export function entriesFor({ entries }: Marketplace, plugin: Entry): MarketplaceEntry[] {
  return entries.filter(({ folder }) => folder && asStored(folder) === asStored(plugin));
}

/** An entry with its path in the case that its folders list. On a case-insensitive disk, any other finds it too. */
export function asStored(entry: Entry): Entry {
  if (!entry.parent || !entry.stat) return entry;
  const parent = asStored(entry.parent);
  const same = parent.children.filter(({ name }) => folded(name) === folded(entry.name));
  return same.length === 1 ? same[0] : parent.at(entry.name);
}

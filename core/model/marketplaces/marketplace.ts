import { itemsOf, textAt, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import type { JsonDocument } from "../../syntax/json.ts";
import { jsonOf } from "../parsed.ts";

/** One plugin that a marketplace offers. */
export interface MarketplaceEntry {
  /** Its place in `plugins`. */
  readonly index: number;
  readonly name?: string;
  /** Where its source leads, when that is a path. */
  readonly folder?: Entry;
}

/** A `.claude-plugin/marketplace.json`. */
export interface Marketplace {
  readonly folder: Entry;
  readonly file: Entry;
  readonly json: JsonDocument;
  readonly name?: string;
  readonly entries: readonly MarketplaceEntry[];
}

/** The marketplace in a folder, if there is one. */
export function marketplaceIn(folder: Entry): Marketplace | undefined {
  const file = folder.at(".claude-plugin/marketplace.json");
  const json = jsonOf(file);
  if (!json) return undefined;
  const pluginRoot = textAt(json.value, "metadata", "pluginRoot");
  const entries = itemsOf(valueAt(json.value, "plugins")).map((entry, index) => {
    const source = textAt(entry, "source");
    const base = pluginRoot !== undefined && !source?.startsWith(".") ? folder.at(pluginRoot) : folder;
    return { index, name: textAt(entry, "name"), folder: source === undefined ? undefined : base.at(source) };
  });
  return { folder, file, json, name: textAt(json.value, "name"), entries };
}

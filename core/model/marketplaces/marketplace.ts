import { once } from "../../base/once.ts";
import { itemsOf, textAt, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import type { JsonDocument, JsonPath } from "../../syntax/json.ts";
import { jsonOf } from "../parsed.ts";

/** One plugin that a marketplace offers. */
export interface MarketplaceEntry {
  /** The marketplace.json. */
  readonly file: Entry;
  readonly json: JsonDocument;
  /** Its place in `plugins`. */
  readonly index: number;
  readonly path: JsonPath;
  readonly value: unknown;
  readonly name?: string;
  /** Where its source leads, when that is a path. */
  readonly folder?: Entry;
  /** Whether that is the marketplace's own folder. */
  readonly isAtRoot: boolean;
}

/** A `.claude-plugin/marketplace.json`. */
export interface Marketplace {
  readonly folder: Entry;
  readonly file: Entry;
  readonly json: JsonDocument;
  readonly name?: string;
  readonly entries: readonly MarketplaceEntry[];
}

/** Where a source that is a path leads, in the marketplace with this folder and content. */
export function sourceFolder(root: Entry, content: unknown, source: string): Entry {
  const pluginRoot = textAt(content, "metadata", "pluginRoot");
  return (pluginRoot !== undefined && !source.startsWith(".") ? root.at(pluginRoot) : root).at(source);
}

/** The marketplace in a folder, if there is one. */
export const marketplaceIn: (folder: Entry) => Marketplace | undefined = once((root: Entry) => {
  const file = root.at(".claude-plugin/marketplace.json");
  const json = jsonOf(file);
  if (!json) return undefined;
  const entries = itemsOf(valueAt(json.value, "plugins")).map((value, index): MarketplaceEntry => {
    const source = textAt(value, "source");
    const folder = source === undefined ? undefined : sourceFolder(root, json.value, source);
    const name = textAt(value, "name");
    return { file, json, index, path: ["plugins", index], value, name, folder, isAtRoot: folder === root };
  });
  return { folder: root, file, json, name: textAt(json.value, "name"), entries };
});

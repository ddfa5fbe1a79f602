import { replace, safeFix, unsafeFix } from "../../base/edit.ts";
import { once } from "../../base/once.ts";
import type { Extent } from "../../base/position.ts";
import { isRecord, itemsOf, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import { faultHelp, type JsonDocument, parseJson } from "../../syntax/json.ts";
import { manifestBomTolerated } from "../../tables/gates/manifest.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import type { Flaw } from "../not_loaded.ts";
import { contentFlaws } from "./manifest_keys.ts";

/** A plugin's `.claude-plugin/plugin.json`. */
export interface Manifest {
  readonly file: Entry;
  /** `undefined` when the plugin has no manifest. */
  readonly json: JsonDocument | undefined;
  /** The manifest's name, else the folder's. */
  readonly name: string;
  /** Names are without their `@marketplace`. */
  readonly dependencies: readonly { readonly name: string; readonly extent: Extent }[];
}

/** Reads the manifest of a plugin, whatever its flaws. */
export const readManifest: (pluginFolder: Entry) => Manifest = once((folder: Entry) => {
  const file = folder.at(".claude-plugin/plugin.json");
  if (file.text === undefined) return { file, json: undefined, name: folder.name, dependencies: [] };
  const json = parseJson(file.text);
  const name = valueAt(json.value, "name");
  const dependencies = itemsOf(valueAt(json.value, "dependencies")).flatMap((item, index) => {
    const written = isRecord(item) ? item.name : item;
    if (typeof written !== "string") return [];
    // Files do not say which marketplace a plugin will come from, so any plugin of that name counts.
    return [{ name: written.split("@")[0], extent: json.valueExtent(["dependencies", index]) }];
  });
  return { file, json, name: typeof name === "string" && name !== "" ? name : folder.name, dependencies };
});

/** Why a release refuses a plugin's manifest. `pluginFlaws` has every reason for which a plugin does not load. */
export const manifestFlaws: (pluginFolder: Entry, release: Release) => readonly Flaw[] = perRelease(
  (folder: Entry, release) => {
    const { json } = readManifest(folder);
    if (!json) return [];
    const flaws: Flaw[] = [];
    if (json.bom && !release.read(manifestBomTolerated)) {
      flaws.push({
        extent: { start: 0, end: 1 },
        reason: "the file starts with a byte order mark",
        help: orTarget("save it as UTF-8 without a byte order mark", manifestBomTolerated),
        fix: safeFix({ start: 0, end: 1, text: "" }),
      });
    }
    if (json.fault) {
      const { extent, what, kind } = json.fault;
      flaws.push({
        extent,
        reason: `the file has ${what}`,
        help: faultHelp(json.fault),
        fix: kind === "trailing-comma" ? unsafeFix(replace(extent, "")) : undefined,
      });
    }
    return json.fault ? flaws : [...flaws, ...contentFlaws(json, release)];
  },
);

import { type Fix, replace, safeFix, unsafeFix } from "../fix/edit.ts";
import { manifestBomTolerated, missingDependencyDropsPlugin } from "../gates/manifest.ts";
import { faultHelp, type JsonDocument, parseJson } from "../parse/json.ts";
import type { Extent } from "../parse/position.ts";
import { perRelease, type Release } from "../releases/release.ts";
import { code } from "../report/text.ts";
import { type Entry, once } from "../source/entry.ts";
import { isRecord, itemsOf, valueAt } from "../values.ts";
import { contentFlaws } from "./manifest_keys.ts";
import { orTarget } from "./manifest_values.ts";

/** Something in plugin.json for which a release drops the whole plugin. */
export interface ManifestFlaw {
  readonly extent: Extent;
  /** A clause, the same on every release. */
  readonly cause: string;
  /** What to write instead. */
  readonly help: string;
  readonly fix?: Fix;
}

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

/** Why a release drops a plugin, apart from `missingDependencies`. Empty when it loads. */
export const manifestFlaws: (pluginFolder: Entry, release: Release) => readonly ManifestFlaw[] = perRelease(
  (folder: Entry, release) => {
    const { json } = readManifest(folder);
    if (!json) return [];
    const flaws: ManifestFlaw[] = [];
    if (json.bom && !release.read(manifestBomTolerated)) {
      flaws.push({
        extent: { start: 0, end: 1 },
        cause: "the file starts with a byte order mark",
        help: orTarget("save it as UTF-8 without the mark", manifestBomTolerated),
        fix: safeFix({ start: 0, end: 1, text: "" }),
      });
    }
    if (json.fault) {
      const { extent, what, kind } = json.fault;
      flaws.push({
        extent,
        cause: `the file has ${what}`,
        help: faultHelp(json.fault),
        fix: kind === "trailing-comma" ? unsafeFix(replace(extent, "")) : undefined,
      });
    }
    return json.fault ? flaws : [...flaws, ...contentFlaws(json, release)];
  },
);

/** The dependencies for whose absence a release drops a plugin. `present` holds the names of the plugins that load. */
export function missingDependencies(
  pluginFolder: Entry,
  present: ReadonlySet<string>,
  release: Release,
): readonly ManifestFlaw[] {
  const missing = readManifest(pluginFolder).dependencies.filter(({ name }) => !present.has(name));
  if (missing.length === 0 || !release.read(missingDependencyDropsPlugin)) return [];
  return missing.map(({ name, extent }) => ({
    extent,
    cause: `it depends on ${code(name)}, which is not loaded`,
    help: `load ${code(name)} too, or take it out of \`dependencies\``,
  }));
}

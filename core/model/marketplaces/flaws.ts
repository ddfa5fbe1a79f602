import { replace, safeFix, unsafeFix } from "../../base/edit.ts";
import { code } from "../../base/text.ts";
import { entriesOf, isRecord, itemsOf, textAt, valueAt } from "../../base/values.ts";
import type { JsonDocument } from "../../syntax/json.ts";
import {
  marketplaceBadSourceTolerated,
  marketplaceDotSource,
  marketplacePluginRoot,
  marketplaceSourceTypes,
  marketplaceUnknownEntryKeyTolerated,
  reservedMarketplaceNames,
} from "../../tables/gates/marketplace.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import type { Flaw } from "../not_loaded.ts";
import { syntaxFlaw } from "../settings/flaws.ts";

// An entry takes a manifest's keys too. Those of the last line came to manifests later, and are assumed to be accepted.
const ENTRY_KEYS = new Set([
  ...["name", "source", "category", "tags", "strict", "description", "version", "author", "homepage", "repository"],
  ...["license", "keywords", "commands", "agents", "skills", "hooks", "mcpServers", "lspServers", "outputStyles"],
  ...["settings", "dependencies", "userConfig"],
]);

/** Why `marketplace add` refuses a marketplace.json. Empty when nothing shows that it does. */
export const marketplaceFlaws: (json: JsonDocument, release: Release) => readonly Flaw[] = perRelease((
  json: JsonDocument,
  release,
) => {
  if (json.fault) return [syntaxFlaw(json.fault)];
  const entries = itemsOf(valueAt(json.value, "plugins"));
  return [...headFlaws(json, release), ...entries.flatMap((_, index) => [...entryFlaws(json, index, release)])];
});

function* headFlaws(json: JsonDocument, release: Release): Generator<Flaw> {
  const at = (key: string, reason: string, help: string): Flaw => ({ extent: json.valueExtent([key]), reason, help });
  const name = textAt(json.value, "name");
  const owner = textAt(json.value, "owner", "name");
  if (name === undefined) yield at("name", "it has no `name`", 'add `"name": "my-team"`');
  else if (name.includes(" ")) yield at("name", "its name contains a space", `write ${code(name.replace(/ +/g, "-"))}`);
  else {
    const reserved = reservedMarketplaceNames.get(name);
    // Anthropic's own marketplaces have these names by right.
    if (reserved && !/^anthropic\b/i.test(owner ?? "") && release.read(reserved)) {
      yield at("name", `the name ${code(name)} is reserved for Anthropic`, "choose another name");
    }
  }
  if (!isRecord(valueAt(json.value, "owner"))) {
    yield at("owner", "it has no `owner` object", 'write `"owner": { "name": "Your team" }`');
  }
  if (valueAt(json.value, "plugins") === undefined) yield at("plugins", "it has no `plugins`", 'add `"plugins": []`');
}

function* entryFlaws(json: JsonDocument, index: number, release: Release): Generator<Flaw> {
  for (const [key] of entriesOf(valueAt(json.value, "plugins", index))) {
    if (ENTRY_KEYS.has(key) || release.read(marketplaceUnknownEntryKeyTolerated)) continue;
    yield {
      extent: json.keyExtent(["plugins", index, key]),
      reason: `the key ${code(key)} is not one that this release knows in a plugin entry`,
      help: orTarget("remove it", marketplaceUnknownEntryKeyTolerated),
    };
  }
  const flaw = sourceFlaw(json, index, release);
  if (flaw && !release.read(marketplaceBadSourceTolerated)) yield flaw;
}

/** Why a release cannot read the source of an entry. */
export function sourceFlaw(json: JsonDocument, index: number, release: Release): Flaw | undefined {
  const path = ["plugins", index, "source"];
  const source = valueAt(json.value, ...path);
  if (typeof source !== "string") {
    const type = textAt(source, "source") ?? "";
    const known = marketplaceSourceTypes.get(type);
    if (!known || release.read(known)) return undefined;
    const help = orTarget("use a path or a git source", known);
    return { extent: json.valueExtent(path), reason: `the source type ${code(type)} is not known`, help };
  }
  if (source.startsWith("./")) return undefined;
  if (source === "." && release.read(marketplaceDotSource)) return undefined;
  const root = /^[^./][^/]*$/.test(source) ? textAt(json.value, "metadata", "pluginRoot") : undefined;
  if (root !== undefined && release.read(marketplacePluginRoot)) return undefined;
  const extent = json.valueExtent(path);
  const reason = `the source ${code(source)} does not start with \`./\``;
  if (/^(\.\.|[/~]|$)|[:\\]/.test(source)) {
    return { extent, reason, help: "write a path inside the marketplace that starts with `./`, or a source object" };
  }
  const parts = `${root ?? ""}/${source}`.split("/").filter((part) => part !== "" && part !== ".");
  const meant = `./${parts.join("/")}`;
  const fix = (root !== undefined || source === "." ? safeFix : unsafeFix)(replace(extent, JSON.stringify(meant)));
  return { extent, reason, help: `write ${code(meant)}`, fix };
}

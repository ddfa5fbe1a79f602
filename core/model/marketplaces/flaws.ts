import { code } from "../../base/text.ts";
import { entriesOf, isRecord, textAt, valueAt } from "../../base/values.ts";
import { marketplaceBadSourceTolerated, marketplaceUnknownEntryKeyTolerated } from "../../tables/gates/marketplace.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import type { Flaw } from "../not_loaded.ts";
import { type KeyRules, locateBadValue, MANIFEST_KEYS } from "../plugins/manifest_keys.ts";
import * as is from "../plugins/manifest_values.ts";
import { syntaxFlaw } from "../settings/flaws.ts";
import type { Marketplace, MarketplaceEntry } from "./marketplace.ts";
import { nameFlaw } from "./name.ts";
import { sourceFlaw } from "./source.ts";

/** An entry takes a manifest's keys, and a few of its own. */
export const ENTRY_KEYS: ReadonlyMap<string, KeyRules> = new Map([
  ...MANIFEST_KEYS,
  ["name", { check: is.entryName }],
  ["source", {}],
  ["category", { check: is.text("review") }],
  ["tags", { check: is.list('["review"]', is.text("review")) }],
  ["strict", { check: is.flag }],
]);

/** Why `marketplace add` refuses a marketplace.json. Empty when nothing shows that it does. */
export const marketplaceFlaws: (marketplace: Marketplace, release: Release) => readonly Flaw[] = perRelease((
  marketplace: Marketplace,
  release,
) => {
  const { json, entries } = marketplace;
  if (json.fault) return [syntaxFlaw(json.fault)];
  return [
    ...headFlaws(marketplace, release),
    ...entries.flatMap((entry) => {
      const flaws = entryFlaws(entry, release);
      return [
        ...unknownKeys(entry, release),
        ...flaws.length === 0 || release.read(marketplaceBadSourceTolerated) ? [] : flaws,
      ];
    }),
  ];
});

/** Why a release cannot read an entry. Older releases then refuse the marketplace, and newer ones only this plugin. */
export const entryFlaws: (entry: MarketplaceEntry, release: Release) => readonly Flaw[] = perRelease((
  entry: MarketplaceEntry,
  release,
) => {
  const { json, path, value } = entry;
  if (!isRecord(value)) {
    const help = 'write `{ "name": "kit", "source": "./kit" }`';
    return [{ extent: json.valueExtent(path), reason: "an item of `plugins` is not an object", help }];
  }
  const bad = Object.entries({ name: undefined, ...value }).flatMap(([key, each]) => {
    const { check, known } = ENTRY_KEYS.get(key) ?? {};
    return check && (!known || release.read(known)) ? check(each, [key], release) : [];
  });
  const flaw = sourceFlaw(entry, release);
  return [...flaw ? [flaw] : [], ...bad.map((each) => locateBadValue(json, path, each))];
});

function* headFlaws(marketplace: Marketplace, release: Release): Generator<Flaw> {
  const { json } = marketplace;
  const at = (key: string, reason: string, help: string): Flaw => ({ extent: json.valueExtent([key]), reason, help });
  const flaw = nameFlaw(marketplace, release);
  if (flaw) yield at("name", flaw.reason, flaw.help);
  if (!isRecord(valueAt(json.value, "owner"))) {
    yield at("owner", "it has no `owner` object", 'write `"owner": { "name": "Your team" }`');
  } else if (!textAt(json.value, "owner", "name")) yield at("owner", "its `owner` has no `name`", "name the owner");
  const plugins = valueAt(json.value, "plugins");
  if (plugins === undefined) yield at("plugins", "it has no `plugins`", 'add `"plugins": []`');
  else if (!Array.isArray(plugins)) yield at("plugins", "`plugins` is not an array", "write an array of entries");
}

function unknownKeys({ json, path, value }: MarketplaceEntry, release: Release): Flaw[] {
  return entriesOf(value).filter(([key]) => {
    const rules = ENTRY_KEYS.get(key);
    return (!rules || rules.known && !release.read(rules.known)) && !release.read(marketplaceUnknownEntryKeyTolerated);
  }).map(([key]) => ({
    extent: json.keyExtent([...path, key]),
    reason: `the key ${code(key)} is not one that this release knows in a plugin entry`,
    help: orTarget("remove it", marketplaceUnknownEntryKeyTolerated),
  }));
}

import { UsageError } from "../../base/errors.ts";
import { code, listed } from "../../base/text.ts";
import { type Marketplace, type MarketplaceEntry, marketplaceIn } from "../../model/marketplaces/marketplace.ts";
import { hasManifest } from "../../model/plugins/plugin_folder.ts";
import type { Entry } from "../../source/entry.ts";
import { refusal } from "./own_json.ts";

/** A person's marketplace, and its entry for a plugin if it has one. */
export interface Offer {
  readonly marketplace: Marketplace;
  readonly listing?: MarketplaceEntry;
}

/** The nearest marketplace that lists a folder, else the one in the folder itself. */
export function offerOf(folder: Entry): Offer | undefined {
  for (const marketplace of [...folder.upwards()].flatMap((above) => marketplaceIn(above) ?? [])) {
    const listing = marketplace.entries.find((each) => each.folder === folder);
    if (listing) return { marketplace, listing };
  }
  const marketplace = marketplaceIn(folder);
  return marketplace && { marketplace };
}

/** The name of an offer's marketplace. Refuses when a new manifest would rename what its entries install. */
export function offeredBy({ marketplace, listing }: Offer, folder: Entry): string {
  const { file, json, name, entries } = marketplace;
  if (json.fault) throw refusal(file, json.fault.extent.start, `it has ${json.fault.what}; make it strict JSON first`);
  if (!name) throw refusal(file, 0, "the marketplace has no `name`");
  if (!listing || hasManifest(folder)) return name;
  const names = [...new Set(entries.filter((each) => each.folder === folder).map((each) => code(each.name ?? "")))];
  if (names.length > 1) {
    throw new UsageError(
      `${file.path} lists this folder as ${listed(names)}, and a manifest can have only one name; ` +
        "give each entry a folder of its own",
    );
  }
  return name;
}

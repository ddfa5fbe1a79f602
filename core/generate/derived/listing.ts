import { UsageError } from "../../base/errors.ts";
import { relative } from "../../base/path.ts";
import { positionAt } from "../../base/position.ts";
import { code } from "../../base/text.ts";
import { valueAt } from "../../base/values.ts";
import { type Marketplace, marketplaceIn } from "../../model/marketplaces/marketplace.ts";
import { jsonOf } from "../../model/parsed.ts";
import type { Entry } from "../../source/entry.ts";
import { addToJson } from "../../syntax/json_edit.ts";
import { jsonFile } from "../files.ts";
import { LOCK_FILE } from "../lock.ts";
import { nameFault, usableName } from "../spec/name.ts";
import { marketplaceName } from "../spec/repository.ts";
import type { Spec } from "../spec/spec.ts";
import { MARKETPLACE_FILE, marketplaceManifest } from "./manifests.ts";

/** The name of the marketplace at `root`: the one that it has, else `wanted`, else the folder's. */
export function sharedMarketplaceName(root: Entry, wanted?: string): string {
  const existing = usableMarketplace(root)?.name;
  if (existing === undefined) {
    const fault = wanted === undefined ? undefined : nameFault(wanted);
    if (fault) throw new UsageError(`for the marketplace, ${fault}`);
    return wanted ?? usableName(root.name);
  }
  if (wanted === undefined || wanted === existing) return existing;
  throw new UsageError(`the marketplace in ${root.path} is called ${code(existing)}, not ${code(wanted)}`);
}

/** The text of the marketplace at `root`, created or extended so that it offers the plugin in `folder`. */
export function withListing(root: Entry, folder: Entry, spec: Spec): string {
  const source = `./${relative(root.path, folder.path)}`;
  const fresh = marketplaceManifest(spec, marketplaceName(spec), source);
  const marketplace = usableMarketplace(root);
  if (!marketplace) return jsonFile({ ...fresh, metadata: { description: `The plugins of ${spec.owner.name}` } });
  const { entries, json, file } = marketplace;
  if (entries.some((listing) => listing.name === spec.name && listing.folder === folder)) return json.text;
  if (entries.some(({ name }) => name === spec.name)) {
    throw new UsageError(
      `${file.path} already lists another plugin called ${code(spec.name)}; choose another name with --name`,
    );
  }
  return addToJson(json.text, ["plugins", -1], valueAt(fresh, "plugins", 0));
}

function usableMarketplace(root: Entry): Marketplace | undefined {
  const file = root.at(MARKETPLACE_FILE);
  const marketplace = marketplaceIn(root);
  if (!marketplace) {
    if (file.stat) throw new UsageError(`cannot read ${file.path}`);
    return undefined;
  }
  const { fault, text, value } = marketplace.json;
  if (fault) throw new UsageError(`${file.path}:${positionAt(text, fault.extent.start).line}: it has ${fault.what}`);
  if (!marketplace.name) throw new UsageError(`${file.path} has no \`name\``);
  if (!Array.isArray(valueAt(value, "plugins") ?? [])) {
    throw new UsageError(`\`plugins\` in ${file.path} is not a list`);
  }
  if (valueAt(jsonOf(root.at(LOCK_FILE))?.value, "files", MARKETPLACE_FILE) !== undefined) {
    throw new UsageError(
      `${file.path} is derived for the plugin in that folder, so sync would undo the new entry. ` +
        `Keep a copy, set \`marketplace: ${marketplace.name}\` in its muster.yaml, sync, and put the copy back.`,
    );
  }
  return marketplace;
}

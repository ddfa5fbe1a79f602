import { code } from "../../base/text.ts";
import { textAt } from "../../base/values.ts";
import {
  internalMarketplaceNames,
  lookalikeMarketplaceNamesRefused,
  reservedMarketplaceNames,
  twoDotsInMarketplaceNameRefused,
} from "../../tables/gates/marketplace.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Flaw } from "../not_loaded.ts";
import type { Marketplace } from "./marketplace.ts";

/** Why a release refuses the name of a marketplace, if it does. */
export function nameFlaw(marketplace: Marketplace, release: Release): Omit<Flaw, "extent"> | undefined {
  const { name } = marketplace;
  if (!name) return { reason: "it has no `name`", help: 'add `"name": "my-team"`' };
  if (name.includes(" ")) {
    return { reason: "its name contains a space", help: `write ${code(name.replace(/ +/g, "-"))}` };
  }
  const refused = (why: string, help = "choose another name") => ({ reason: `the name ${code(name)} ${why}`, help });
  const reserved = reservedMarketplaceNames.get(name);
  if (reserved && !isAnthropics(marketplace) && release.read(reserved)) return refused("is reserved for Anthropic");
  if (reserved) return undefined;
  if (looksOfficial(name) && release.read(lookalikeMarketplaceNamesRefused)) {
    return refused(
      "looks like that of an official marketplace",
      "start it with your team's name, and leave out `official`",
    );
  }
  const plain = "use only ASCII letters, digits and hyphens";
  if (/[^ -~]|\//.test(name) && release.read(lookalikeMarketplaceNamesRefused)) {
    return refused(`contains ${name.includes("/") ? "a slash" : "a character outside ASCII"}`, plain);
  }
  if (name.includes("..") && release.read(twoDotsInMarketplaceNameRefused)) return refused("contains `..`", plain);
  const internal = internalMarketplaceNames.get(name);
  if (internal && release.read(internal)) {
    return refused("is one that Claude Code uses itself");
  }
}

function looksOfficial(name: string): boolean {
  const words = name.toLowerCase().replace(/[-_]/g, "");
  return ["claude", "anthropic"].some((brand) =>
    words.includes(`official${brand}`) || words.includes(`${brand}official`) ||
    words.startsWith(`${brand}plugins`) || words.startsWith(`${brand}marketplace`)
  );
}

// A release goes by the repository that the marketplace is added from, which its files only hint at.
function isAnthropics({ json }: Marketplace): boolean {
  return /^anthropic\b/i.test(textAt(json.value, "owner", "name") ?? "") ||
    /@anthropic\.com$/i.test(textAt(json.value, "owner", "email") ?? "");
}

import type { Rule } from "../../rule.ts";
import { enabledPluginMisses } from "./enabled_plugin_misses.ts";
import { entryComponentLost } from "./entry_component_lost.ts";
import { listingDiffers } from "./listing_differs.ts";
import { listingLost } from "./listing_lost.ts";
import { marketplaceRefused } from "./marketplace_refused.ts";
import { strictConflict } from "./strict_conflict.ts";

/** The rules about marketplaces. */
export const MARKETPLACE_RULES: readonly Rule[] = [
  enabledPluginMisses,
  entryComponentLost,
  listingDiffers,
  listingLost,
  marketplaceRefused,
  strictConflict,
];

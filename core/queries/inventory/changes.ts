import { sameData } from "../../base/same_data.ts";
import { groupBy, valueAt } from "../../base/values.ts";
import type { SessionOptions } from "../../model/session/options.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import { joinPasses } from "../../tables/releases/by_platform.ts";
import { machinesOf, type Where } from "../../tables/releases/platforms.ts";
import { passes, type ReleaseRange } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import {
  COMPONENTS,
  type Inventory,
  type InventoryComponent,
  type InventoryEntry,
  type SkippedFile,
} from "./entries.ts";
import { inventoryOn } from "./inventory.ts";

/** One entry that two inventories do not have alike. */
export interface InventoryDifference {
  /** The list that it is in. */
  readonly component: InventoryComponent;
  /** The entry's id. */
  readonly id: string;
  /** What became of it. */
  readonly change: "gained" | "lost" | "changed";
  /** The entry as it was. `null` when it is gained. */
  readonly before: InventoryEntry | null;
  /** The entry as it is. `null` when it is lost. */
  readonly after: InventoryEntry | null;
  /** Why it is lost, when its file is still there. */
  readonly reason?: string;
}

/** A difference that a change to the files makes. */
export interface InventoryChange extends InventoryDifference, Where {
  /** The releases of the target on which it does. */
  readonly releases: readonly ReleaseRange[];
}

/** What a session gains, loses or gets differently when its files change from `before` to `after`. */
export function inventoryChanges(
  before: Source,
  after: Source,
  target: Target,
  options: SessionOptions = {},
): InventoryChange[] {
  const roots = [Entry.open(before), Entry.open(after)];
  const found = [...passes(target, (release) => {
    const [then, now] = roots.map((root) => inventoryOn(root, options, release));
    return differencesBetween(then, now);
  })].flatMap(({ value, ...pass }) => value.map((difference) => ({ difference, ...pass })));
  return [...groupBy(found, ({ difference }) => JSON.stringify(difference)).values()]
    .flatMap((group) =>
      joinPasses(group, machinesOf(target.platforms)).map((occurrence) => ({ ...group[0].difference, ...occurrence }))
    );
}

/** The entries that differ, component by component. */
export function differencesBetween(earlier: Inventory, later: Inventory): InventoryDifference[] {
  const skipped = groupBy(newlySkipped(earlier, later), ({ file }): string | null => file);
  return COMPONENTS.flatMap((component) => {
    const [then, now] = [earlier, later].map((inventory) => byIdentity(inventory[component]));
    return [...new Set([...then.keys(), ...now.keys()])].flatMap((key): InventoryDifference[] => {
      const [before = null, after = null] = [then.get(key), now.get(key)];
      if (sameData(before, after)) return [];
      const change = !before ? "gained" : !after ? "lost" : "changed";
      const reason = after ? undefined : skipped.get(before!.file)?.map(({ reason }) => reason).join("; ");
      return [{ component, id: (after ?? before)!.id, change, before, after, ...reason && { reason } }];
    });
  });
}

/** What the later inventory skips, and the earlier does not skip for the same reason. */
export function newlySkipped(earlier: Inventory, later: Inventory): SkippedFile[] {
  const known = new Set(earlier.skipped.map((one) => JSON.stringify(one)));
  return later.skipped.filter((one) => !known.has(JSON.stringify(one)));
}

/** Hooks share ids, so what they run and where they are written tells them apart. */
function byIdentity(entries: readonly InventoryEntry[]): Map<string, InventoryEntry> {
  return new Map(entries.map((entry) => {
    const runs = valueAt(entry, "runs");
    return [runs === undefined ? entry.id : `${entry.id}\0${entry.file}\0${runs}`, entry];
  }));
}

import { nearest } from "../../base/nearest.ts";
import { once } from "../../base/once.ts";
import { groupBy } from "../../base/values.ts";
import { foldAgentType } from "../../guard/fold.ts";
import { agentFlagTakesTail, subagentTypeFolds } from "../../tables/gates/lookup.ts";
import type { Release } from "../../tables/releases/release.ts";

const lastPart = (id: string): string => id.slice(id.lastIndexOf(":") + 1);
const byFolded = idIndex(foldAgentType);
const byLastPart = idIndex((id) => foldAgentType(lastPart(id)));

/** Finds ids by a key. A frozen list cannot change, so its index is built once. */
export function idIndex(keyOf: (id: string) => string): (ids: readonly string[], key: string) => readonly string[] {
  const indexOf = once((ids: readonly string[]) => groupBy(ids, keyOf));
  return (ids, key) => Object.isFrozen(ids) ? indexOf(ids).get(key) ?? [] : ids.filter((id) => keyOf(id) === key);
}

/**
 * The id that a `subagent_type` starts, if any. A plugin agent needs its full id.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 * import { releaseAt } from "../../../mod.ts";
 *
 * const ids = ["kit:review:security"];
 * strictEqual(lookUpSubagentType("security", ids, releaseAt("2.1.358")), undefined);
 * strictEqual(lookUpSubagentType("Kit:Review:Security", ids, releaseAt("2.1.358")), ids[0]);
 * ```
 */
export function lookUpSubagentType(type: string, ids: readonly string[], release: Release): string | undefined {
  const matches = byFolded(ids, foldAgentType(type));
  if (matches.includes(type)) return type;
  return matches.length === 1 && release.read(subagentTypeFolds) ? matches[0] : undefined;
}

/** The id that `--agent` selects, if any. Give `ids` in load order: of two plugins that match, the first wins. */
export function lookUpAgentFlag(name: string, ids: readonly string[], release: Release): string | undefined {
  if (ids.includes(name)) return name;
  const match = ids.find((id) => id.endsWith(`:${name}`));
  return match !== undefined && release.read(agentFlagTakesTail) ? match : undefined;
}

/** The ids that a name spells but for case, separators, or a missing plugin or folders. */
export function idsMeantBy(name: string, ids: readonly string[]): string[] {
  const parts = name.split(/[:/]/).map(foldAgentType);
  return byLastPart(ids, parts[parts.length - 1]).filter((id) => {
    const own = id.split(":").map(foldAgentType);
    let next = 0;
    for (const part of own) if (part === parts[next]) next++;
    return next === parts.length;
  });
}

/**
 * The full id that a name which finds nothing most likely stands for.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 *
 * const ids = ["Explore", "kit:review:security"];
 * strictEqual(suggestId("kit:security", ids), "kit:review:security");
 * strictEqual(suggestId("securty", ids), "kit:review:security");
 * strictEqual(suggestId("deployer", ids), undefined);
 * ```
 */
export function suggestId(name: string, ids: readonly string[]): string | undefined {
  const close = nearest(lastPart(name), ids.map(lastPart));
  const candidates = idsMeantBy(name, ids);
  if (candidates.length === 0) candidates.push(...ids.filter((id) => lastPart(id) === close));
  return nearest(name, candidates) ?? candidates[0];
}

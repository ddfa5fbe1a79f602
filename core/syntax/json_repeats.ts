import { getNodeValue, type Node, parseTree } from "jsonc-parser";
import type { Extent } from "../base/position.ts";
import { sameData } from "../base/same_data.ts";
import { isRecord, valueAt } from "../base/values.ts";
import type { JsonDocument, JsonPath } from "./json.ts";

/** A member of an object that a later one with the same key replaces. */
export interface ReplacedMember {
  readonly path: JsonPath;
  /** Its key and value. */
  readonly extent: Extent;
  /** The paths of the values in it that the last member does not have too. Never empty. */
  readonly lost: readonly JsonPath[];
}

/** The members of valid JSON whose content is lost, because only the last of two equal keys counts. */
export function replacedMembers({ text, value, fault }: JsonDocument): ReplacedMember[] {
  if (fault || keysIn(text) === keysIn(JSON.stringify(value))) return [];
  return [...replacedBelow(parseTree(text.replace(/^\uFEFF/, " "))!, [])];
}

function keysIn(json: string): number {
  return json.replace(/\\./g, "").replace(/"[^"]*"/g, "").split(":").length;
}

function* replacedBelow({ type, children = [] }: Node, path: JsonPath): Generator<ReplacedMember> {
  if (type === "array") {
    for (const [index, item] of children.entries()) yield* replacedBelow(item, [...path, index]);
    return;
  }
  const last = new Map(children.map(({ children }) => [children![0].value, children![1]]));
  for (const { offset, length, children: parts } of children) {
    const [{ value: key }, node] = parts!;
    const own = [...path, key];
    if (last.get(key) === node) yield* replacedBelow(node, own);
    else {
      const lost = lostOf(getNodeValue(node), getNodeValue(last.get(key)!), own);
      if (lost.length > 0) yield { path: own, extent: { start: offset, end: offset + length }, lost };
    }
  }
}

function lostOf(earlier: unknown, later: unknown, path: JsonPath): JsonPath[] {
  if (isRecord(earlier)) {
    return Object.entries(earlier).flatMap(([key, value]) => lostOf(value, valueAt(later, key), [...path, key]));
  }
  const kept = [later].flat();
  return [earlier].flat().every((item) => kept.some((other) => sameData(item, other))) ? [] : [path];
}

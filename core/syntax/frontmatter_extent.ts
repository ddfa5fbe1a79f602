import type { Extent } from "../base/position.ts";
import { findBlock, meantLines } from "./frontmatter_block.ts";
import type { JsonPath } from "./json.ts";
import { isMap, isNode, isScalar, isSeq, parseDocument } from "./yaml.ts";

/** Finds nested keys and values in a file's frontmatter. What is absent is placed at the nearest key above it. */
export function frontmatterLocator(text: string): (path: JsonPath, part: "key" | "value") => Extent {
  const block = findBlock(text);
  let contents: unknown;
  return (path, part) => {
    let node: unknown = contents ??= parseDocument(block?.text ?? "", { uniqueKeys: false }).contents;
    let key = meantLines(text).findLast(({ key }) => key === path[0])?.keyExtent ?? { start: 0, end: 0 };
    const extentOf = (found: unknown): Extent | undefined => {
      if (!block || !isNode(found) || !found.range) return undefined;
      const [start, end] = found.range;
      return { start: block.start + start, end: block.start + start + block.text.slice(start, end).trimEnd().length };
    };
    for (const step of path) {
      const pair = isMap(node)
        ? node.items.findLast(({ key }) => isScalar(key) && String(key.value) === step)
        : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      key = extentOf(pair?.key) ?? key;
    }
    return (part === "value" ? extentOf(node) : undefined) ?? key;
  };
}

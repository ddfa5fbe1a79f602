import { type Edit, replace } from "../../base/edit.ts";
import { textAt, valueAt } from "../../base/values.ts";
import type { JsonDocument, JsonPath } from "../../syntax/json.ts";

/** The keys under which a manifest or a marketplace entry names components. */
export const COMPONENT_KEYS: readonly string[] = [
  "agents",
  "commands",
  "skills",
  "hooks",
  "mcpServers",
  "lspServers",
  "outputStyles",
];

const BOOLEAN_KEYS = ["strict", "defaultEnabled", "sensitive", "required", "multiple"];

/** The edits that put a refused value right, where its author's meaning is plain. `root` leads to a marketplace entry. */
export function mendManifestValue(json: JsonDocument, root: JsonPath, path: JsonPath): Edit[] | undefined {
  const [key] = path;
  const value = valueAt(json.value, ...root, ...path);
  const extent = json.valueExtent([...root, ...path]);
  const written = json.text.slice(extent.start, extent.end);
  const becomes = (text: string): Edit[] => [replace(extent, text)];
  const isTop = path.length === 1;

  if (isTop && key === "version" && typeof value === "number") return becomes(JSON.stringify(written));
  const url = isTop && key === "repository" ? textAt(value, "url") : undefined;
  if (url !== undefined) return becomes(JSON.stringify(url));
  if (typeof value !== "string" || value === "") return undefined;
  if (/^(true|false)$/.test(value) && BOOLEAN_KEYS.includes(path.at(-1) as string)) return becomes(value);
  if (isTop && key === "author") return becomes(`{ "name": ${written} }`);
  if (isTop && (key === "keywords" || key === "tags")) {
    return becomes(`[${value.split(",").map((word) => JSON.stringify(word.trim())).join(", ")}]`);
  }
  if (key === "agents" && /^(\.\/)?agents\/?$/.test(value)) {
    return [valueAt(json.value, ...root, key)].flat().length === 1 ? json.removal([...root, key]) : undefined;
  }
  if (COMPONENT_KEYS.includes(key as string) && /^\w/.test(value)) return becomes(JSON.stringify(`./${value}`));
  return key === "skills" && value === "." ? becomes('"./"') : undefined;
}

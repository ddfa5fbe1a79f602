import { type Edit, replace } from "../../base/edit.ts";
import { textAt, valueAt } from "../../base/values.ts";
import type { JsonDocument, JsonPath } from "../../syntax/json.ts";

const PATH_KEYS = ["agents", "commands", "skills", "hooks", "mcpServers", "lspServers", "outputStyles"];

/** The edits that put a refused value of a manifest right, where its author's meaning is plain. */
export function mendManifestValue(json: JsonDocument, path: JsonPath): Edit[] | undefined {
  const [key] = path;
  const value = valueAt(json.value, ...path);
  const extent = json.valueExtent(path);
  const written = json.text.slice(extent.start, extent.end);
  const becomes = (text: string): Edit[] => [replace(extent, text)];
  const isTop = path.length === 1;

  if (isTop && key === "version" && typeof value === "number") return becomes(JSON.stringify(written));
  const url = isTop && key === "repository" ? textAt(value, "url") : undefined;
  if (url !== undefined) return becomes(JSON.stringify(url));
  if (typeof value !== "string" || value === "") return undefined;
  if (isTop && key === "author") return becomes(`{ "name": ${written} }`);
  if (isTop && key === "keywords") {
    return becomes(`[${value.split(",").map((word) => JSON.stringify(word.trim())).join(", ")}]`);
  }
  if (key === "agents" && /^(\.\/)?agents\/?$/.test(value)) {
    return [valueAt(json.value, key)].flat().length === 1 ? json.removal([key]) : undefined;
  }
  if (PATH_KEYS.includes(key as string) && /^\w/.test(value)) return becomes(JSON.stringify(`./${value}`));
  return key === "skills" && value === "." ? becomes('"./"') : undefined;
}

import { once } from "../base/once.ts";
import { relative } from "../base/path.ts";
import { type Extent, lineAt } from "../base/position.ts";
import { sameData } from "../base/same_data.ts";
import { itemsOf, valueAt } from "../base/values.ts";
import { SERVERS_FILE } from "../generate/derived/servers.ts";
import { hashOf, LOCK_FILE } from "../generate/lock.ts";
import { offsetIn } from "../generate/spec/parse.ts";
import { SPEC_FILE } from "../generate/spec/spec.ts";
import { jsonOf } from "../model/parsed.ts";
import { isRuleList, ruleEntries } from "../model/permissions/written_rules.ts";
import type { Entry } from "../source/entry.ts";
import { type JsonPath, pathAt } from "../syntax/json.ts";
import { parsePermissionRule } from "../syntax/permission.ts";
import { CONCURRENCY_VARIABLE, DEPTH_VARIABLE } from "../tables/gates/limits.ts";
import { formatWhere } from "../tables/releases/platforms.ts";
import { specIn } from "../workspace/stated_target.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { RawFinding } from "./evaluate.ts";

const LIMITS: Readonly<Record<string, string>> = { [DEPTH_VARIABLE]: "depth", [CONCURRENCY_VARIABLE]: "concurrent" };

/**
 * A finding sits in the file that must change, and for a derived file that is `muster.yaml`. A fix is dropped either
 * way: it would turn the derived file into one edited by hand.
 */
export function moveToSpec(rawFindings: readonly RawFinding[], { specFolders }: Workspace): RawFinding[] {
  const distinct = new Map<string, RawFinding>();
  const plugins = new Set(specFolders);
  for (const raw of rawFindings) {
    const folder = [...raw.file.upwards()].find((folder) => plugins.has(folder) && isDerived(raw.file, folder));
    const moved = folder ? { ...raw, ...placeInSpec(raw, folder.at(SPEC_FILE)), fix: undefined } : raw;
    distinct.set(
      [moved.rule, moved.file.path, moved.extent?.start, moved.message, formatWhere(moved)].join("\0"),
      moved,
    );
  }
  return [...distinct.values()];
}

function isDerived(file: Entry, folder: Entry): boolean {
  const hash = valueAt(jsonOf(folder.at(LOCK_FILE))?.value, "files", relative(folder.path, file.path));
  return hash !== undefined && hash === hashOfFile(file);
}

const hashOfFile = once((file: Entry) => hashOf(file.text ?? ""));
const uncommentedText = once((spec: Entry) =>
  spec.text!.replace(/(^|\s)#.*/gm, (comment) => comment.replace(/./g, " "))
);

/** By offset. A file may have thousands of rules, and `pathAt` reads it from the start each time. */
const rulePaths = once((file: Entry) => {
  const json = file.parent?.name === "settings" ? jsonOf(file) : undefined;
  return new Map((json ? ruleEntries(json) : []).map(({ extent, path }) => [extent().start, path]));
});

function placeInSpec({ file, extent }: RawFinding, spec: Entry): { file: Entry; extent: Extent } | undefined {
  if (!extent) return undefined;
  const text = spec.text!;
  const line = lineAt(file.text!, extent.start);
  const written = file.text!.slice(line.start, line.end);
  const limit = Object.keys(LIMITS).find((variable) => written.includes(`"${variable}"`));
  if (limit) {
    const start = offsetIn(text, ["limits", LIMITS[limit]]);
    return { file: spec, extent: { start, end: start + text.slice(start).search(/\s*(#|,|}|$)/m) } };
  }
  const path = rulePaths(file).get(extent.start) ?? pathAt(file.text!, extent.start);
  const values = specIn(spec.parent!);
  const home = homesOf(file, path, values).find((home) => valueAt(values, ...home) !== undefined);
  const from = home ? offsetIn(text, home) : 0;
  if (home && !isRuleList(path)) return { file: spec, extent: { start: from, end: lineAt(text, from).end } };
  // The last string on the line is the value. Lowering may have renamed a rule's tool, but not what it names.
  const value = JSON.parse(written.match(/"(?:[^"\\]|\\.)*"/g)?.at(-1) ?? '""') as string;
  const uncommented = uncommentedText(spec);
  const specifier = parsePermissionRule(value)?.specifier;
  for (const needle of [value, specifier && `(${specifier})`]) {
    // A rule may also stand under `settings` or `managed`, above its list.
    const start = needle ? [from, 0].map((at) => uncommented.indexOf(needle, at)).find((at) => at >= 0) ?? -1 : -1;
    if (start >= 0) return { file: spec, extent: { start, end: start + needle!.length } };
  }
}

/** The places in the spec from which a value of a derived file may come. For a rule it is the list. */
function homesOf(file: Entry, path: JsonPath, spec: unknown): JsonPath[] {
  if (file.name === "hooks.json" && path.length > 4) {
    // The guard's groups shift the team's own, so these are found by their handlers.
    const handlers = valueAt(jsonOf(file)?.value, ...path.slice(0, 4));
    const at = itemsOf(valueAt(spec, "hooks", path[1])).findIndex((group) =>
      sameData(valueAt(group, "hooks"), handlers)
    );
    return [["hooks", path[1], at, ...path.slice(3)]];
  }
  if (file.name === SERVERS_FILE) return [["mcp", ...path.slice(1)]];
  if (file.parent?.name !== "settings" || path.length === 0) return [];
  return isRuleList(path) ? [[path[1]]] : [["settings", ...path], ["managed", ...path]];
}

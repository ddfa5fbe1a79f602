import { UsageError } from "../base/errors.ts";
import { isWithin, relative } from "../base/path.ts";
import { sameData } from "../base/same_data.ts";
import { shellWord } from "../base/shell_word.ts";
import { entriesOf, isRecord, valueAt } from "../base/values.ts";
import { type Marketplace, marketplaceIn } from "../model/marketplaces/marketplace.ts";
import { jsonOf } from "../model/parsed.ts";
import { isRuleList } from "../model/permissions/written_rules.ts";
import type { Entry } from "../source/entry.ts";
import { realPath } from "../source/real_path.ts";
import type { JsonPath } from "../syntax/json.ts";
import type { Setting } from "./apply_record.ts";
import { deriveFiles } from "./derived/derive.ts";
import { enablingSettings } from "./derived/settings.ts";
import { marketplaceName } from "./spec/repository.ts";
import type { Spec } from "./spec/spec.ts";

/** One of a plugin's settings files. Throws a `UsageError` when it is not what the spec gives today. */
export function currentPolicy(plugin: Entry, spec: Spec, path: string): Record<string, unknown> {
  const file = plugin.at(path);
  const policy = JSON.parse(deriveFiles(plugin, spec).files[path]);
  if (sameData(jsonOf(file)?.value, policy)) return policy;
  const state = file.stat ? "out of date with muster.yaml or the agents" : "missing";
  throw new UsageError(`${file.path} is ${state}. Run "muster sync ${shellWord(plugin.path)}" first`);
}

/** The path from a project to a folder inside it, as `./tools/kit`. */
export function pathInside(project: Entry, folder: Entry): string | undefined {
  const [outer, inner] = [realPath(project), realPath(folder)];
  return isWithin(outer, inner) ? `./${relative(outer, inner)}` : undefined;
}

/** The marketplace, at or above a plugin's folder, that offers it. */
export function offeringMarketplace(plugin: Entry, spec: Spec): Marketplace | undefined {
  return [...plugin.upwards()].map(marketplaceIn).find((marketplace) =>
    marketplace?.name === marketplaceName(spec) &&
    marketplace.entries.some(({ name, folder }) => name === spec.name && folder === plugin)
  );
}

/** The settings that load a plugin without a `repository` from inside a project, when it lies there. */
export function enablingInPlace(plugin: Entry, spec: Spec, project: Entry): Record<string, unknown> | undefined {
  const marketplace = spec.repository === undefined && offeringMarketplace(plugin, spec);
  const path = marketplace && pathInside(project, marketplace.folder);
  return path ? enablingSettings(spec, { source: "directory", path }) : undefined;
}

/** A policy as single settings. A marketplace is one, and so is an object with a `type`: half of either means nothing. */
export function settingsOf(value: unknown, path: JsonPath = []): Setting[] {
  if (Array.isArray(value)) {
    // Apart from a list of rules, an empty one can mean that nothing is allowed.
    const isSetting = value.length === 0 && !isRuleList(path);
    return isSetting ? [{ path, value }] : value.map((item) => ({ path: [...path, -1], value: item }));
  }
  const isMarketplace = path[0] === "extraKnownMarketplaces" && path.length === 2;
  const isTyped = path.length > 0 && path[0] !== "env" && valueAt(value, "type") !== undefined;
  if (!isRecord(value) || isMarketplace || isTyped) return [{ path, value }];
  return entriesOf(value).flatMap(([key, inner]) => settingsOf(inner, [...path, key]));
}

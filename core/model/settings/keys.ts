import { once } from "../../base/once.ts";
import { entriesOf, groupBy } from "../../base/values.ts";
import type { JsonDocument } from "../../syntax/json.ts";
import { keyArrivals, undatedKeysChecked } from "../../tables/gates/settings_keys.ts";
import type { Release } from "../../tables/releases/release.ts";
import { SETTINGS_KEYS, type SettingsKey } from "../../tables/settings_keys.ts";
import type { SettingsLayer } from "./files.ts";

/** A key in a settings file, at the top or inside an object whose keys are documented. */
export interface WrittenKey {
  readonly path: readonly string[];
  readonly value: unknown;
  /** Absent when the table has no such key. */
  readonly key?: SettingsKey;
}

const CHILDREN = groupBy(SETTINGS_KEYS.values(), ({ path }) => path.split(".").slice(0, -1).join("."));

/** The documented keys directly inside an object. The top level has the empty path. */
export function keysInside(path: readonly string[]): readonly SettingsKey[] {
  return CHILDREN.get(path.join(".")) ?? [];
}

/** The keys of a settings file, each before those inside it. */
export const writtenKeys: (json: JsonDocument) => readonly WrittenKey[] = once((json: JsonDocument) => {
  function inside(parent: readonly string[], object: unknown): WrittenKey[] {
    return entriesOf(object).flatMap(([name, value]) => {
      const path = [...parent, name];
      const key = name.includes(".") ? undefined : SETTINGS_KEYS.get(path.join("."));
      return [{ path, value, key }, ...key && keysInside(path).length > 0 ? inside(path, value) : []];
    });
  }
  return inside([], json.value);
});

/** Whether a release is older than a key's first release, where that is known. */
export function isTooNew({ path }: SettingsKey, release: Release): boolean {
  const arrival = keyArrivals.get(path);
  return arrival !== undefined && !release.read(arrival);
}

/** Whether a release rejects a value of the wrong type for a key. */
export function isTypeChecked({ path, old, strict }: SettingsKey, release: Release): boolean {
  return strict === true && (old ?? release.read(keyArrivals.get(path) ?? undatedKeysChecked));
}

/** The keys of a file that would count there, but are too new for a release. Of nested ones, the outermost. */
export function tooNewKeys({ json, layer }: SettingsLayer, release: Release): SettingsKey[] {
  const found: SettingsKey[] = [];
  for (const { key } of writtenKeys(json)) {
    if (!key || key.scopes?.includes(layer) === false) continue;
    if (!found.some(({ path }) => key.path.startsWith(`${path}.`)) && isTooNew(key, release)) found.push(key);
  }
  return found;
}

/** Whether a key restricts what a session may do, rather than stating a preference. */
export function isRestriction({ path, scopes }: SettingsKey): boolean {
  return scopes?.length === 1 || /^(sandbox|disable|denied|allowed|availableModels|enforce|httpHook)/.test(path);
}

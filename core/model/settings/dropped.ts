import { isRecord } from "../../base/values.ts";
import type { JsonDocument } from "../../syntax/json.ts";
import { ignoredModeFallsThrough } from "../../tables/gates/settings.ts";
import type { Release } from "../../tables/releases/release.ts";
import { MANAGED_FALLBACKS } from "../../tables/settings_keys.ts";
import type { SettingsLayer } from "./files.ts";
import { outOfScope } from "./scopes.ts";
import { type BadValue, badValues } from "./values.ts";

/**
 * The top-level key that goes with a rejected value in managed settings, as documented. The newest releases spare
 * more of it, from a release that is not known, so this errs towards saying that a restriction is lost.
 */
export function droppedWith({ path }: BadValue): string {
  return path[0];
}

/** Settings that a release reads, without the keys that it drops. Positions stay those of the file. */
export function keptOf(settings: SettingsLayer, release: Release): JsonDocument {
  const { json, layer } = settings;
  let { value } = json;
  for (const { path, value: mode } of outOfScope(settings, release)) {
    value = withValue(value, path, mode && !release.read(ignoredModeFallsThrough) ? "default" : undefined);
  }
  for (const bad of layer === "managed" ? badValues(json, release) : []) {
    if (bad.isRejected) value = withValue(value, [droppedWith(bad)], MANAGED_FALLBACKS.get(droppedWith(bad)));
  }
  return value === json.value ? json : { ...json, value };
}

function withValue(object: unknown, [name, ...rest]: readonly string[], value: unknown): unknown {
  if (!isRecord(object)) return object;
  const { [name]: inner, ...others } = object;
  const replacement = rest.length === 0 ? value : withValue(inner, rest, value);
  return replacement === undefined ? others : { ...others, [name]: replacement };
}

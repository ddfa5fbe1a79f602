import { replace, safeFix, unsafeFix } from "../../base/edit.ts";
import { nearest } from "../../base/nearest.ts";
import { code, listed } from "../../base/text.ts";
import { entriesOf, isRecord, itemsOf } from "../../base/values.ts";
import type { JsonDocument, JsonPath } from "../../syntax/json.ts";
import { manualDefaultMode, zeroCleanupPeriodRejected } from "../../tables/gates/settings.ts";
import { MANUAL_MODE } from "../../tables/permission_modes.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import type { SettingsKey, SettingType } from "../../tables/settings_keys.ts";
import { isMisshapen } from "../hooks/flaws.ts";
import type { Flaw } from "../not_loaded.ts";
import { isTypeChecked, keysInside, writtenKeys } from "./keys.ts";

/** A value that its key does not take. */
export interface BadValue extends Flaw {
  /** Of the key. */
  readonly path: readonly string[];
  /** The release is shown to reject it. Otherwise it may drop only this value, or know more values than Muster. */
  readonly isRejected: boolean;
}

const isBoolean = (value: unknown): boolean => typeof value === "boolean";
const isString = (value: unknown): boolean => typeof value === "string";

const TYPES: Readonly<Record<SettingType & string, readonly [name: string, holds: (value: unknown) => boolean]>> = {
  boolean: ["`true` or `false`", isBoolean],
  number: ["a number", (value) => typeof value === "number"],
  string: ["a string", isString],
  scalar: ["a string", (value) => typeof value !== "object"],
  strings: ["an array", Array.isArray],
  array: ["an array", Array.isArray],
  object: ["an object", isRecord],
  "boolean or array": ["`true`, `false` or an array", (value) => isBoolean(value) || Array.isArray(value)],
  "boolean or object": ["an object", (value) => isBoolean(value) || isRecord(value)],
  "string or array": ["a string or an array", (value) => isString(value) || Array.isArray(value)],
};

/** The values in a settings file that their keys do not take. */
export const badValues: (json: JsonDocument, release: Release) => readonly BadValue[] = perRelease((
  json: JsonDocument,
  release,
) =>
  writtenKeys(json).flatMap(({ path, value, key }) =>
    (key ? [...flawsOfValue(json, path, value, key, release)] : []).map(({ isSure = true, ...flaw }) => ({
      ...flaw,
      path,
      isRejected: isSure && isTypeChecked(key!, release),
    }))
  )
);

type Suspect = Flaw & { readonly isSure?: boolean };

function* flawsOfValue(
  json: JsonDocument,
  path: readonly string[],
  value: unknown,
  key: SettingsKey,
  release: Release,
): Generator<Suspect> {
  const { type, each = type === "strings" ? "string" : undefined } = key;
  const isMode = key.path === "permissions.defaultMode";
  if (key.path === "hooks" && isMisshapen(value)) return;
  const flaw = typeFlaw(json, path, value, type);
  if (flaw) {
    // Releases forgive `null` for many switches and lists, and add values to most keys that take one of several.
    const isSure = value === null
      ? type === "string" || type === "number" || type === "object"
      : !isString(value) || !Array.isArray(type) || type.length === 1 || isMode;
    yield { ...flaw, isSure };
    return;
  }
  if (isMode && value === MANUAL_MODE && !release.read(manualDefaultMode)) yield earlyManualMode(json, path);
  if (key.path === "cleanupPeriodDays") yield* badPeriod(json, path, value as number, release);
  for (const { path: inner, required } of keysInside(path)) {
    const name = inner.slice(key.path.length + 1);
    if (!required || Object.hasOwn(value as object, name)) continue;
    const help = `add ${code(name === "type" ? '"type": "command"' : `"${name}"`)}`;
    yield { extent: json.valueExtent(path), reason: `${code(key.path)} has no ${code(name)}`, help };
  }
  if (each === undefined) return;
  for (const [step, member] of [...entriesOf(value), ...itemsOf(value).entries()]) {
    const flaw = typeFlaw(json, [...path, step], member, each);
    if (flaw) yield { ...flaw, isSure: each !== "scalar" && member !== null };
  }
}

function typeFlaw(json: JsonDocument, path: JsonPath, value: unknown, type: SettingType): Flaw | undefined {
  const isChoice = typeof type !== "string";
  if (isChoice ? type.includes(value as string) : TYPES[type][1](value)) return undefined;
  const wanted = isChoice ? listed(type.map((choice) => code(JSON.stringify(choice))), "or") : TYPES[type][0];
  const extent = json.valueExtent(path);
  const subject = code(path.join("."));
  const reason = isChoice && isString(value)
    ? `${code(value as string)} is not a value of ${subject}`
    : `${subject} is not ${wanted}`;
  if (value === null) {
    return { extent, reason, help: `remove it, or write ${wanted}`, fix: unsafeFix(...json.removal(path)) };
  }
  const meant = JSON.stringify(valueMeant(value, type));
  if (meant) return { extent, reason, help: `write ${code(meant)}`, fix: unsafeFix(replace(extent, meant)) };
  const near = isChoice && isString(value) ? nearest(value as string, type) : undefined;
  return { extent, reason, help: near ? `did you mean ${code(near)}?` : `write ${wanted}` };
}

/** The value of the right type that a wrong one plainly stands for. */
function valueMeant(value: unknown, type: SettingType): unknown {
  if (typeof type !== "string") {
    return type[0] === "disable" && /^(true|disabled)$/.test(`${value}`) ? type[0] : undefined;
  }
  if (typeof value !== "string") return undefined;
  if (type.startsWith("boolean")) return /^(true|false)$/.test(value) ? value === "true" : undefined;
  if (type === "number") return /^[1-9]\d*$/.test(value) ? Number(value) : undefined;
  return (type === "strings" || type === "array") && /^[^,]+$/.test(value) ? [value] : undefined;
}

function earlyManualMode(json: JsonDocument, path: JsonPath): Flaw {
  const extent = json.valueExtent(path);
  return {
    extent,
    reason: "the permission mode `manual` does not exist yet",
    help: "write `default`, which means the same",
    fix: safeFix(replace(extent, '"default"')),
  };
}

function* badPeriod(json: JsonDocument, path: JsonPath, days: number, release: Release): Generator<Flaw> {
  if (Number.isInteger(days) && (days > 0 || (days === 0 && !release.read(zeroCleanupPeriodRejected)))) return;
  const help = "write a number of days, such as `3650` to keep sessions for ten years";
  yield { extent: json.valueExtent(path), reason: "`cleanupPeriodDays` is not a positive whole number", help };
}

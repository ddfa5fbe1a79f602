// Readers of the arguments that name releases.
import { UsageError } from "../core/base/errors.ts";
import { listed } from "../core/base/text.ts";
import { type Platform, PLATFORMS } from "../core/tables/releases/platforms.ts";
import type { Release } from "../core/tables/releases/release.ts";
import {
  newestOf,
  type Target,
  targetFrom,
  type TargetOptions,
  type TargetSetting,
} from "../core/tables/releases/target.ts";
import { asBoolean, asFunction, asList, isPlain, type Readers, refuse } from "./_arguments.ts";

export const SETTING_OPTIONS: Readers<TargetSetting> = { platforms: asPlatforms, headless: asBoolean };

export const TARGET_OPTIONS: Readers<TargetOptions> = { installed: asFunction, ...SETTING_OPTIONS };

/** One platform stands for a list of one. */
export function asPlatforms(value: unknown, name: string): Platform[] {
  const choices = PLATFORMS.map((platform) => `"${platform}"`);
  const asPlatform = (one: unknown, name: string): Platform =>
    PLATFORMS.find((platform) => platform === one) ?? refuse(name, listed(choices, "or"), one);
  const platforms = typeof value === "string" ? [asPlatform(value, name)] : asList(value, name, asPlatform);
  return platforms.length > 0 ? platforms : refuse(name, `an array with any of ${listed(choices)}`, value);
}

export function isTarget(value: unknown): value is Target {
  return isPlain(value) && Array.isArray(value.releases) && typeof value.from === "string";
}

/** For a function that reads the query itself. */
export function asTargetOrQuery(value: unknown, name: string): Target | string {
  if (typeof value === "string" || isTarget(value)) return value;
  return refuse(name, 'a query such as "last 30", or the result of parseTarget()', value);
}

/** For a function that takes only a query. */
export function asQuery(value: unknown, name: string): string {
  const target = asTargetOrQuery(value, name);
  return typeof target === "string" ? target : target.from === target.to ? target.from : target.query;
}

export function asTarget(value: unknown, name = "target", setting: TargetSetting = {}): Target {
  return targetFrom(asTargetOrQuery(value, name), setting);
}

export function asRelease(value: unknown, name = "release"): Release {
  if (isPlain(value) && typeof value.read === "function" && "position" in value) return value as unknown as Release;
  if (typeof value !== "string" && !isTarget(value)) refuse(name, "a version, or the result of releaseAt()", value);
  const target = asTarget(value, name);
  const { query, from, to } = target;
  if (from !== to) {
    throw new UsageError(`${name} must be one release, but ${JSON.stringify(query)} covers ${from} to ${to}`);
  }
  return newestOf(target);
}

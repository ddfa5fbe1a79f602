// Readers of the arguments that name releases.
import { UsageError } from "../core/base/errors.ts";
import { type Release, releaseAt } from "../core/tables/releases/release.ts";
import { parseTarget, type Target, type TargetOptions } from "../core/tables/releases/target.ts";
import { asFunction, isPlain, type Readers, refuse } from "./_arguments.ts";

export const TARGET_OPTIONS: Readers<TargetOptions> = { installed: asFunction };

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

export function asTarget(value: unknown, name = "target"): Target {
  const target = asTargetOrQuery(value, name);
  return typeof target === "string" ? parseTarget(target) : target;
}

export function asRelease(value: unknown, name = "release"): Release {
  if (isPlain(value) && typeof value.read === "function" && "position" in value) return value as unknown as Release;
  if (typeof value !== "string" && !isTarget(value)) refuse(name, "a version, or the result of releaseAt()", value);
  const { query, from, to } = asTarget(value, name);
  if (from !== to) {
    throw new UsageError(`${name} must be one release, but ${JSON.stringify(query)} covers ${from} to ${to}`);
  }
  return releaseAt(from);
}

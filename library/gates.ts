/**
 * Claude Code's releases, the targets that select them, and the gates that record how their behaviour differs.
 *
 * @module
 */
import type { Gate } from "../core/tables/gates/gate.ts";
import { findGate as gateWithId } from "../core/tables/gates/mod.ts";
import { searchGates as gatesMatching } from "../core/tables/gates/search.ts";
import { gateAt as valueOfGate } from "../core/tables/gates/value_at.ts";
import {
  formatWhere as whereText,
  type Machine,
  machinesOf,
  type Platform,
  platformCaveat as caveatText,
  PLATFORMS,
  type Where,
} from "../core/tables/releases/platforms.ts";
import { type Release, releaseAt as listedRelease, type Setting } from "../core/tables/releases/release.ts";
import * as ranges from "../core/tables/releases/spans.ts";
import type { ReleaseRange, Span } from "../core/tables/releases/spans.ts";
import * as targets from "../core/tables/releases/target.ts";
import type { Target, TargetOptions } from "../core/tables/releases/target.ts";
import { asBoolean, asFunction, asList, asOptions, asString, refuse, shaped } from "./_arguments.ts";
import { asPlatforms, asQuery, asTarget, isTarget, TARGET_OPTIONS } from "./_releases.ts";

export { UsageError } from "../core/base/errors.ts";
export { RELEASES } from "../core/tables/releases/list.ts";
export { PLATFORMS } from "../core/tables/releases/platforms.ts";
export type { Machine, Platform, Where } from "../core/tables/releases/platforms.ts";
export type { Reach, Release, Setting } from "../core/tables/releases/release.ts";
export type { Target, TargetOptions, TargetSetting } from "../core/tables/releases/target.ts";
export type { ReleaseRange, Span } from "../core/tables/releases/spans.ts";
export type { Evidence, Gate, GateEntry, GateSetting, GateVariant, ObservedOn } from "../core/tables/gates/gate.ts";
export { GATES } from "../core/tables/gates/mod.ts";

/**
 * The release with this version, from which to read gates. Default setting: a terminal on Linux.
 *
 * @throws {UsageError} when the version is not in {@link RELEASES}.
 */
export function releaseAt(version: string, setting?: Setting): Release {
  return listedRelease(asString(version, "version"), asSetting(setting));
}

/**
 * The releases that a query selects: a version, a semver range, `latest`, `last 30` or `installed`.
 *
 * @throws {UsageError} when the query cannot be read or selects no release.
 */
export function parseTarget(query: string | Target, options?: TargetOptions): Target {
  return targets.targetFrom(isTarget(query) ? query : asString(query, "query"), asTargetOptions(options));
}

/** Like {@link parseTarget}, but gives `undefined` for a query that cannot be read or selects no release. */
export function tryParseTarget(query: string | Target, options?: TargetOptions): Target | undefined {
  return isTarget(query)
    ? parseTarget(query, options)
    : targets.tryParseTarget(asString(query, "query"), asTargetOptions(options));
}

/** Ranges as people read them: `A to B, C`. */
export function formatRanges(list: readonly ReleaseRange[]): string {
  return ranges.formatRanges(asList(list, "ranges", shaped<ReleaseRange>("{ from, to }", "from", "to")));
}

/** The platforms of a finding or a span as people read them: `Windows without Git Bash`. Empty when it names none. */
export function formatWhere(where: Where): string {
  const { platforms, gitBash } = shaped<Where>("a finding or a span")(where, "where");
  return whereText({ platforms: platforms && asPlatforms(platforms, "where.platforms"), gitBash });
}

/** What the facts about some platforms rest on, as a sentence. Empty for Linux, where releases are run as they are. */
export function platformCaveat(platforms: readonly Platform[] = ["linux"]): string {
  return caveatText(asPlatforms(platforms, "platforms"));
}

/** Runs `compute` wherever a gate that it reads changes, and joins neighbouring answers that are equal as JSON. */
export function spans<T>(target: Target | string, compute: (release: Release) => T): Span<T>[] {
  return ranges.spans(asTarget(target), asFunction<typeof compute>(compute, "compute"));
}

/** The gate with exactly this id, if there is one. */
export function findGate(id: string): Gate | undefined {
  return gateWithId(asString(id, "id"));
}

/**
 * The value of a gate on one release. A version that is not listed counts as the nearest earlier release.
 * `setting` picks a variant, such as `{ machine: "windows-powershell" }`. Default: a target's first platform, else Linux.
 *
 * @throws {UsageError} when there is no such gate, or `version` is not one release.
 */
export function gateAt(id: string, version: string | Target, setting?: Setting): unknown {
  const own = isTarget(version) ? targets.newestOf(version).setting : undefined;
  return valueOfGate(asString(id, "id"), asQuery(version, "version"), { ...own, ...asSetting(setting) });
}

/** The gates that mention every word of a text, in any case. A version finds the gates that change in that release. */
export function searchGates(text = ""): Gate[] {
  return gatesMatching(asString(text, "text"));
}

function asSetting(setting: unknown): Setting {
  const machines = machinesOf(PLATFORMS);
  const machine = (value: unknown, name: string): Machine =>
    machines.find((one) => one === value) ?? refuse(name, `one of ${machines.join(", ")}`, value);
  // `versions.map(releaseAt)` passes an index.
  return typeof setting === "number" ? {} : asOptions<Setting>(setting, { machine, headless: asBoolean });
}

function asTargetOptions(options: unknown): TargetOptions {
  // `queries.map(parseTarget)` passes an index.
  return typeof options === "number" ? {} : asOptions(options, TARGET_OPTIONS);
}

import { UsageError } from "../../base/errors.ts";
import { RELEASES } from "./list.ts";
import { inOrder, machinesOf, type Platform } from "./platforms.ts";
import { type Release, releaseAt } from "./release.ts";
import { exactVersion, rangeTest, versionsIn } from "./semver.ts";

/** The releases that a team runs. */
export interface Target {
  /** The query as it was written. */
  readonly query: string;
  /** The listed releases that it holds, oldest first. Never empty. */
  readonly releases: readonly string[];
  /** The oldest of the releases. */
  readonly from: string;
  /** The newest of the releases. */
  readonly to: string;
  /** Whether the query means other releases on another day or machine: `latest`, `last 30`, `installed`. */
  readonly moving: boolean;
  /** What to tell the person, such as that an unlisted version is treated as an earlier one. */
  readonly notes: readonly string[];
  /** Where the team works. Default: the answers are those for Linux. */
  readonly platforms?: readonly Platform[];
  /** The answers are for `claude -p`. Default: they are for a terminal. */
  readonly headless?: boolean;
}

/** Where and how a team runs its releases. */
export interface TargetSetting {
  /** Where the team works. Default: the `platforms` of a `muster.yaml` that is read, else the answers are for Linux. */
  readonly platforms?: readonly Platform[];
  /** Answer for `claude -p`, where that differs from a terminal. Default: `false`. */
  readonly headless?: boolean;
}

/** Options for {@link parseTarget}. */
export interface TargetOptions extends TargetSetting {
  /** Gives the output of `claude --version`. Called only for the query `installed`. */
  readonly installed?: () => string;
}

interface Selection {
  releases: readonly string[];
  moving?: boolean;
  notes?: string[];
}

const OLDEST = RELEASES[0];
const NEWEST = RELEASES[RELEASES.length - 1];

const FORMS: readonly [RegExp, (match: RegExpExecArray, options: TargetOptions) => Selection | undefined][] = [
  [/^latest$/i, () => ({ releases: [NEWEST], moving: true })],
  [/^last\s+(\d+)(?:\s+(?:releases?|versions?))?$/i, ([, count]) => ({ releases: last(Number(count)), moving: true })],
  [/^installed$/i, (_, options) => ({ ...installed(options), moving: true })],
  [/^>=(\S+)$/, ([text, version]) => onwards(version) ?? range(text)],
  [/^=?\s*v?(\d+\.\d+\.\d+\S*?)(?:\s*\(Claude Code\))?$/i, ([text, version]) => single(version) ?? range(text)],
  [/^.+$/s, ([text]) => range(text)],
];

/**
 * Turns a query into releases: a version, a semver range, `latest`, `last 30` or `installed`.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 *
 * deepStrictEqual(parseTarget("2.1.62 - 2.1.67").releases, ["2.1.62", "2.1.63", "2.1.64", "2.1.67"]);
 * deepStrictEqual(parseTarget("2.1.65 (Claude Code)").releases, ["2.1.64"]);
 * ```
 *
 * @throws {UsageError} when the query cannot be read or holds no release.
 */
export function parseTarget(query: string, options: TargetOptions = {}): Target {
  const selection = select(query.trim(), options);
  if (!selection) {
    const moving = options.installed ? `"latest", "last 30" or "installed"` : `"latest" or "last 30"`;
    throw new UsageError(
      `cannot read the target ${JSON.stringify(query)}: give a version (${NEWEST}), a range (">=${OLDEST}"), ${moving}`,
    );
  }
  const { releases, moving = false, notes = [] } = selection;
  if (releases.length === 0) {
    throw new UsageError(
      `the target ${JSON.stringify(query)} holds no release: the tables cover ${OLDEST} to ${NEWEST}`,
    );
  }
  return withSetting({ query, releases, from: releases[0], to: releases[releases.length - 1], moving, notes }, options);
}

/** A target from itself or its query. What the options say of platforms and headless sessions replaces its own. */
export function targetFrom(target: Target | string, options: TargetOptions = {}): Target {
  return typeof target === "string" ? parseTarget(target, options) : withSetting(target, options);
}

/** The same releases on other platforms or in another mode. What `setting` leaves out stays. */
export function withSetting(target: Target, { platforms, headless }: TargetSetting): Target {
  if (!platforms && headless === undefined) return target;
  return {
    ...target,
    ...platforms && { platforms: inOrder(platforms) },
    ...headless !== undefined && { headless },
  };
}

/** The one release that stands for a target where a single answer is given: the newest, on its first machine. */
export function newestOf(target: Target): Release {
  return releaseAt(target.to, { machine: machinesOf(target.platforms)[0], headless: target.headless });
}

/** Like {@link parseTarget}, but gives `undefined` instead of throwing. */
export function tryParseTarget(query: string, options: TargetOptions = {}): Target | undefined {
  try {
    return parseTarget(query, options);
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/** The query to store for a target, so that it means the same on every machine. */
export function pinnedQuery(target: Target): string {
  return target.moving ? `>=${target.from}` : target.query.replace(/\s*\(Claude Code\)/i, "").trim();
}

function select(query: string, options: TargetOptions): Selection | undefined {
  for (const [pattern, selector] of FORMS) {
    const match = pattern.exec(query);
    if (match) return selector(match, options);
  }
}

function last(count: number): readonly string[] {
  return RELEASES.slice(Math.max(RELEASES.length - count, 0));
}

/** The usual target, read without the semver library, which is slow to start. */
function onwards(version: string): Selection | undefined {
  return RELEASES.includes(version) ? { releases: RELEASES.slice(RELEASES.indexOf(version)) } : undefined;
}

function installed(options: TargetOptions): Selection {
  if (!options.installed) {
    throw new UsageError(
      `the target "installed" needs the output of "claude --version": give that version in its place`,
    );
  }
  const output = options.installed();
  const selection = single(/\d+\.\d+\.\d+/.exec(output)?.[0] ?? "");
  if (!selection) throw new UsageError(`"claude --version" printed no version: ${JSON.stringify(output.trim())}`);
  return selection;
}

function single(text: string): Selection | undefined {
  const version = exactVersion(text);
  if (!version) return undefined;
  if (RELEASES.includes(version)) return { releases: [version] };
  const earlier = versionsIn(`<${version}`, RELEASES).at(-1);
  if (!earlier) return { releases: [] };
  const reason = earlier === NEWEST ? "is newer than Muster's tables" : "is not in Muster's tables";
  return { releases: [earlier], notes: [`${version} ${reason}, so it is treated as ${earlier}.`] };
}

function range(text: string): Selection | undefined {
  const alternatives = text.split("||").map((part) => part.trim());
  if (alternatives.includes("")) return undefined;
  const held = new Set<string>();
  const notes: string[] = [];
  for (const alternative of alternatives) {
    if (!rangeTest(alternative)) return undefined;
    const selection = single(alternative) ?? { releases: versionsIn(alternative, RELEASES) };
    for (const version of selection.releases) held.add(version);
    notes.push(...selection.notes ?? []);
  }
  return { releases: RELEASES.filter((version) => held.has(version)), notes };
}

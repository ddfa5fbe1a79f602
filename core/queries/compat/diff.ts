import { UsageError } from "../../base/errors.ts";
import { code, count } from "../../base/text.ts";
import { groupBy, itemsOf } from "../../base/values.ts";
import type { Finding } from "../../lint/finding.ts";
import type { CheckOptions } from "../../lint/run_rules.ts";
import type { Source } from "../../source/source.ts";
import { acrossMachines, machinesNamed, whereSuffix } from "../../tables/releases/by_platform.ts";
import { holdsOn, machinesOf, type Where } from "../../tables/releases/platforms.ts";
import { machinesStarting } from "../../tables/releases/spans.ts";
import { parseTarget, type Target } from "../../tables/releases/target.ts";
import { type CallChange, callsBetween } from "./call_changes.ts";
import { compat } from "./compat.ts";
import { factText } from "./differences.ts";
import type { Cell, Outcome, Row } from "./matrix.ts";
import { holds } from "./ranges.ts";

/** One thing that two releases treat differently. */
export interface Change extends Pick<Row, "kind" | "component" | "name" | "file">, Where {
  /** The plugin or project that holds it. */
  readonly group: string;
  /** How it differs on the release that is moved to. */
  readonly change: "gained" | "lost" | "renamed" | "changed";
  /** `status` for what is gained or lost, else the label of the fact that changes. */
  readonly aspect: string;
  /** The value on the release that is moved from. */
  readonly before: Outcome["facts"][string];
  /** The value on the release that is moved to. */
  readonly after: Outcome["facts"][string];
}

/** The result of `diff`. */
export interface Diff {
  /** The release that is moved from. */
  readonly from: string;
  /** The release that is moved to, which may be the older one. */
  readonly to: string;
  /** What the two releases treat differently in these files. */
  readonly changes: readonly Change[];
  /** The findings that only `to` has (`appear`), and those that only `from` has (`go`). */
  readonly findings: { readonly appear: readonly Finding[]; readonly go: readonly Finding[] };
  /** The calls of the `muster.test.yaml` files that the two releases' permission systems decide differently. */
  readonly calls?: readonly CallChange[];
  /** What the move loses, a phrase each. Empty when it is safe. */
  readonly losses?: readonly string[];
  /** About the run, not the files. */
  readonly notes: readonly string[];
}

/**
 * Lists what changes for the files below a folder in going from one release to another, up or down.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 * import { memorySource } from "../../../mod.ts";
 *
 * const source = memorySource({ ".claude-plugin/plugin.json": '{ "name": "kit", "author": "Platform team" }' });
 * const [{ kind, name, change }] = diff(source, "2.1.326", "2.1.325").changes;
 * deepStrictEqual([kind, name, change], ["plugin", "kit", "lost"]);
 * ```
 *
 * @throws {UsageError} when `from` or `to` is not one release, or there is nothing to check.
 */
export function diff(source: Source, from: string, to: string, options: Omit<CheckOptions, "target"> = {}): Diff {
  const [start, end] = [from, to].map((query) => oneRelease(parseTarget(query, options)));
  const { groups, findings, notes, platforms } = compat(source, { ...options, target: `${start.from} || ${end.from}` });
  const changesIn = (group: string, { kind, component, name, file, cells }: Row): Change[] => {
    const [before, after] = [start, end].map(({ from }) => cells.find((cell) => holds(cell, from))!);
    const shown = (after.facts.id ?? before.facts.id ?? name) as string;
    return compare(before, after).map((change) => ({
      group,
      kind,
      ...component && { component },
      name: shown,
      ...file && { file },
      ...change,
    }));
  };
  const changes = groups.flatMap(({ name: group, rows }) =>
    [...groupBy(rows.entries(), ([index, { variant = 0 }]) => index - variant).values()].flatMap((entries) => {
      const variants = entries.map(([, row]) => row);
      return acrossMachines(
        machinesStarting(machinesNamed(variants), [start.from, end.from]),
        (machine) => changesIn(group, variants.find((row) => holdsOn(row, machine))!),
      );
    })
  );
  const [earlier, later] = [start, end].map(({ from }) =>
    findings.filter(({ releases }) => releases.some((range) => holds(range, from)))
  );
  const appear = without(later, earlier);
  const calls = callsBetween(source, start.from, end.from, options);
  const losses = acrossMachines(machinesStarting(machinesOf(platforms), [start.from, end.from]), (machine) => {
    const here = <T extends Where>(items: readonly T[]): T[] => items.filter((item) => holdsOn(item, machine));
    return lossesOf(here(changes), here(appear), here(calls)).map((phrase) => ({ phrase }));
  });
  return {
    from: start.from,
    to: end.from,
    changes,
    findings: { appear, go: without(earlier, later) },
    calls,
    losses: losses.map(({ phrase, ...where }) => phrase + whereSuffix(where)),
    notes: [...new Set([...start.notes, ...end.notes, ...notes])],
  };
}

/** Something stops loading or applying, an id or a listed item goes, an error appears, or a tested call stops holding. */
function lossesOf(changes: readonly Change[], appear: readonly Finding[], calls: readonly CallChange[]): string[] {
  const ofChanges = changes.flatMap(({ kind, component, name, change, aspect, before, after }) => {
    if (change === "lost") return [`${component ?? kind} ${name}`];
    if (change === "renamed") return [`the id ${before}`];
    // A limit's list is of what is withheld, so there a shorter one is a gain.
    const gone = typeof before === "object" && kind !== "limit"
      ? before.filter((item) => !itemsOf(after).includes(item))
      : [];
    return gone.length > 0 && (typeof after === "object" || after === "")
      ? [`${gone.join(", ")} from the ${aspect} of ${component ?? kind} ${name}`]
      : [];
  });
  const broken = calls.filter(({ expected, before, after }) =>
    before === expected || (after === "allow" && expected !== after)
  );
  const errors = appear.filter(({ severity }) => severity === "error").length;
  return [
    ...new Set([
      ...ofChanges,
      ...broken.map(({ call, before }) => `the ${before} for ${code(call)}`),
      ...errors > 0 ? [`what ${count(errors, "new error")} ${errors === 1 ? "describes" : "describe"}`] : [],
    ]),
  ];
}

function oneRelease(target: Target): Target {
  const { query, releases, from, to } = target;
  if (releases.length === 1) return target;
  throw new UsageError(
    `${JSON.stringify(query)} matches ${releases.length} releases (${from} to ${to}): ` +
      `give one version, "latest" or "installed", or use compat for a range`,
  );
}

function compare(before: Cell, after: Cell): Pick<Change, "change" | "aspect" | "before" | "after">[] {
  if (before.active === after.active) {
    return factChanges(Object.keys({ ...before.facts, ...after.facts }), before, after);
  }
  return [
    { change: after.active ? "gained" : "lost", aspect: "status", before: before.status, after: after.status },
    // A limit that is ignored still has a value.
    ...factChanges(Object.keys(before.facts).filter((aspect) => aspect in after.facts), before, after),
  ];
}

function factChanges(aspects: readonly string[], before: Cell, after: Cell): ReturnType<typeof compare> {
  return aspects
    .filter((aspect) => factText(before.facts[aspect]) !== factText(after.facts[aspect]))
    .map((aspect) => ({
      change: aspect === "id" ? "renamed" : "changed",
      aspect,
      before: before.facts[aspect] ?? "",
      after: after.facts[aspect] ?? "",
    }));
}

function without(findings: readonly Finding[], others: readonly Finding[]): Finding[] {
  const keyOf = ({ rule, file, line, column, message, ...where }: Finding): string =>
    [rule, file, line, column, message, whereSuffix(where)].join("\0");
  const known = new Set(others.map(keyOf));
  return findings.filter((finding) => !known.has(keyOf(finding)));
}

import { count } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import { type Difference, differences } from "../queries/compat/differences.ts";
import { type Cell, type Group, type Matrix, type Row, type State, STATES } from "../queries/compat/matrix.ts";
import { holds, outside, sizeOf } from "../queries/compat/ranges.ts";
import { RELEASES } from "../tables/releases/list.ts";
import { formatRanges } from "../tables/releases/spans.ts";

/** The answer to "which releases does this work on?", as one line. */
export function answer({ releases, works, stated, findings }: Matrix): string {
  const noun = releases.length === RELEASES.length ? "known release" : "target release";
  const all = formatRanges(outside(releases, []));
  const working = sizeOf(works);
  const warnings =
    findings.filter(({ severity, releases }) =>
      severity === "warning" && releases.some((a) => works.some((b) => holds(a, b.from) || holds(b, a.from)))
    ).length;
  const end = warnings > 0 ? `, with ${count(warnings, "warning")}.` : ".";
  const main = releases.length === 1
    ? `${working ? "Works" : "Does not work"} on ${all}${end}`
    : working === 0
    ? `Works on none of the ${count(releases.length, noun)} (${all}).`
    : working === releases.length
    ? `Works on all ${count(working, noun)} (${all})${end}`
    : `Works on ${formatRanges(works)}: ${working} of ${count(releases.length, noun)}${end}`;
  if (!stated) return main;
  const [good, total] = [sizeOf(stated.works), stated.releases.length];
  const share = good === total ? "all" : good === 0 ? "none" : `${good}`;
  const judged = `${count(total, "release")}${stated.partial ? " judged here" : ""}`;
  return `${main} That is ${share} of the ${judged} in its stated target, ${stated.query}.`;
}

/** For a tree of several plugins, how many work where. */
export function tally({ groups, releases }: Matrix): string | undefined {
  const sizes = groups.filter(({ kind }) => kind === "plugin").map(({ works }) => sizeOf(works));
  if (sizes.length < 2) return undefined;
  const [all, none] = [releases.length, 0].map((size) => sizes.filter((other) => other === size).length);
  return `Of ${sizes.length} plugins: ${all} on every release, ${sizes.length - all - none} on some, ${none} on none.`;
}

/** Rows that differ in just the same way. */
export interface Alike {
  /** Rows of one name are given once, with the number of their files. */
  readonly rows: readonly Row[];
  readonly differences: readonly Difference[];
}

/** The groups in which something differs, those that work on the fewest releases first. */
export function differingGroups({ groups, findings }: Matrix): { group: Group; sets: Alike[] }[] {
  return groups.toSorted((a, b) => sizeOf(a.works) - sizeOf(b.works)).flatMap((group) => {
    const rows = group.rows.filter(({ differs }) => differs)
      .map((row) => ({ row, found: differences(row.cells, findings) }));
    const sets = [...groupBy(rows, ({ row, found }) => JSON.stringify([row.kind, found])).values()]
      .map((set) => ({ rows: onceEach(set.map(({ row }) => row)), differences: set[0].found }));
    return sets.length > 0 ? [{ group, sets }] : [];
  });
}

function onceEach(rows: readonly Row[]): Row[] {
  return [...groupBy(rows, ({ name }) => name)].map(([name, same]) => {
    const files = new Set(same.map(({ file }) => file)).size;
    return files > 1 ? { ...same[0], name: `${name} (in ${files} files)` } : same[0];
  });
}

/** What to say of the rows that are left out. */
export function remainder({ groups }: Matrix): string | undefined {
  const rows = groups.flatMap(({ rows }) => rows);
  const same = rows.filter(({ differs }) => !differs).length;
  if (same === rows.length) return "Nothing differs between these releases.";
  return same
    ? `Left out: ${count(same, "row")} with no error and no difference of ${same > 1 ? "their" : "its"} own.`
    : undefined;
}

const GLYPHS: Readonly<Record<State, string>> = { ok: "█", absent: "·", warning: "▒", error: "x" };

const CHANGED = "▄";

/** What the characters of a strip mean. */
export const LEGEND =
  `${GLYPHS.ok} works  ${CHANGED} works, changed  ${GLYPHS.warning} warning  ${GLYPHS.error} error  ${GLYPHS.absent} not there`;

/** A row in at most `length` characters, oldest release first. Each shows the worst of the releases that it covers. */
export function strip(
  { cells }: Row,
  releases: readonly string[],
  length: number,
  paint: (glyph: string, state: State) => string = (glyph) => glyph,
): string {
  const width = Math.min(length, releases.length);
  const columns = groupBy(releases.keys(), (index) => Math.floor(index * width / releases.length));
  let previous: Cell | undefined;
  let changed = false;
  return [...columns.values()].map((indexes) => {
    const [worst] = indexes.map((index) => cells.find((cell) => holds(cell, releases[index]))!)
      .sort((a, b) => STATES.indexOf(b.state) - STATES.indexOf(a.state));
    if (worst !== previous) changed = worst.state === previous?.state && !changed;
    previous = worst;
    return paint(changed && worst.state === "ok" ? CHANGED : GLYPHS[worst.state], worst.state);
  }).join("");
}

/** A difference in words, without its releases. */
export function differenceText({ label, text }: Difference): string {
  return label === "status" ? text : `${label}: ${text}`;
}

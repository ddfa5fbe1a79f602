import { count } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import { type Difference, differencesAt } from "../queries/compat/differences.ts";
import { type Cell, type Group, type Matrix, type Row, type State, STATES } from "../queries/compat/matrix.ts";
import { holds, sizeOf } from "../queries/compat/ranges.ts";
import { formatWhere } from "../tables/releases/platforms.ts";

/** For a tree of several plugins, how many work where. */
export function tally({ groups, releases }: Matrix): string | undefined {
  const sizes = groups.filter(({ kind }) => kind === "plugin").map(({ works }) => sizeOf(works));
  if (sizes.length < 2) return undefined;
  const [all, none] = [releases.length, 0].map((size) => sizes.filter((other) => other === size).length);
  const some = sizes.length - all - none;
  return `Of ${sizes.length} plugins, ${
    count(all, "works", "work")
  } on all of these releases, ${some} on some and ${none} on none.`;
}

/** Rows that differ in just the same way. */
export interface Alike {
  /** Rows of one name are given once, with the number of their files. */
  readonly rows: readonly (Row & { readonly label: string })[];
  readonly differences: readonly Difference[];
}

/** The groups in which something differs, those that work on the fewest releases first. */
export function differingGroups({ groups, findings }: Matrix): { group: Group; sets: Alike[] }[] {
  return groups.toSorted((a, b) => sizeOf(a.works) - sizeOf(b.works)).flatMap((group) => {
    const rows = group.rows.flatMap((row, index) =>
      row.differs ? [{ row, found: differencesAt(group.rows, index, findings) }] : []
    );
    const sets = [...groupBy(rows, ({ row, found }) => JSON.stringify([row.component ?? row.kind, found])).values()]
      .map((set) => ({ rows: onceEach(set.map(({ row }) => row)), differences: set[0].found }));
    return sets.length > 0 ? [{ group, sets: sets.map((set, index) => labelled(set, sets[index - 1])) }] : [];
  });
}

/** Rows for other platforms say which, and go without their names straight after rows of the same names. */
function labelled(
  { rows, differences }: { rows: readonly Row[]; differences: readonly Difference[] },
  above?: { rows: readonly Row[] },
): Alike {
  const [first] = rows;
  if (!rows.every(({ variant }) => variant)) {
    return { rows: rows.map((row) => ({ ...row, label: rowLabel(row) })), differences };
  }
  const things = (some: readonly Row[] = []): string => JSON.stringify(some.map((row) => [rowLabel(row), row.file]));
  const isContinued = things(rows) === things(above?.rows);
  return {
    rows: isContinued
      ? [{ ...first, label: `↳ on ${formatWhere(first)}` }]
      : rows.map((row) => ({ ...row, label: `on ${formatWhere(row)}: ${rowLabel(row)}` })),
    differences: differences.map(({ label, text, releases }) => ({ label, text, releases })),
  };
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
  const same = rows.filter(({ differs, variant }) => !differs && !variant).length;
  if (rows.every(({ differs }) => !differs)) return "Nothing differs between these releases.";
  return same
    ? `Not shown: ${count(same, "item")} with no error and no change to report. --format html lists every item.`
    : undefined;
}

const GLYPHS: Readonly<Record<State, string>> = { ok: "█", absent: "·", warning: "▒", error: "x" };

const CHANGED = "▄";

/** What the characters of a strip mean. */
export const LEGEND =
  `${GLYPHS.ok} works  ${CHANGED} works, but differently (alternates with ${GLYPHS.ok} at each change)  ${GLYPHS.warning} warning  ${GLYPHS.error} error  ${GLYPHS.absent} not in effect`;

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
  const behaviour = (cell?: Cell): string => JSON.stringify([cell?.status, cell?.facts, cell?.findings]);
  let changed = false;
  return [...columns.values()].map((indexes) => {
    const [worst] = indexes.map((index) => cells.find((cell) => holds(cell, releases[index]))!)
      .sort((a, b) => STATES.indexOf(b.state) - STATES.indexOf(a.state));
    if (behaviour(worst) !== behaviour(previous)) changed = worst.state === previous?.state && !changed;
    previous = worst;
    return paint(changed && worst.state === "ok" ? CHANGED : GLYPHS[worst.state], worst.state);
  }).join("");
}

/** A row's kind and name. A deny rule's name says what it is. */
export function rowLabel({ kind, component, name }: Pick<Row, "kind" | "component" | "name">): string {
  return kind === "rule" ? name : `${component ?? kind} ${name}`;
}

/** A difference in words, without its releases. */
export function differenceText({ label, text }: Difference): string {
  return label === "status" ? text : `${label}: ${text}`;
}

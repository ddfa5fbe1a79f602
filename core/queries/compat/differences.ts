import { groupBy } from "../../base/values.ts";
import type { Finding } from "../../lint/finding.ts";
import { type Where, whereIn } from "../../tables/releases/platforms.ts";
import { joinRanges, type ReleaseRange } from "../../tables/releases/spans.ts";
import type { Cell, Outcome, Row } from "./matrix.ts";
import { overlap } from "./ranges.ts";

/** Something that holds for a row on some releases only, or an error. */
export interface Difference extends Where {
  /** `status`, a fact's label, or a finding's severity. */
  readonly label: string;
  readonly text: string;
  readonly releases: readonly ReleaseRange[];
}

/** A fact as text. */
export function factText(value: Outcome["facts"][string] | undefined): string {
  return (typeof value === "object" ? value.join(", ") : value) || "none";
}

/** The rows, with `differs` worked out. */
export function withDiffers(rows: readonly Row[], findings: readonly Finding[]): Row[] {
  return rows.map((row, index) => ({ ...row, differs: differencesAt(rows, index, findings).length > 0 }));
}

/** What there is to say of one of some rows. A row for other platforms says only how it departs from the first. */
export function differencesAt(rows: readonly Row[], index: number, findings: readonly Finding[]): Difference[] {
  const row = rows[index];
  return row.variant ? departures(row, rows[index - row.variant], findings) : differences(row.cells, findings);
}

function departures(row: Row, base: Row, findings: readonly Finding[]): Difference[] {
  const found = row.cells.flatMap((cell) =>
    base.cells.flatMap((other) =>
      overlap(cell, other).flatMap((range) => {
        if (cell.status !== other.status) return cell.inherited ? [] : [{ label: "status", text: cell.status, range }];
        return Object.keys({ ...other.facts, ...cell.facts })
          .map((label) => ({ label, text: factText(cell.facts[label]), range }))
          .filter(({ label, text }) => text !== factText(other.facts[label]));
      })
    )
  );
  const [own, known] = [row, base].map(({ cells }) => new Set(cells.flatMap((cell) => cell.findings)));
  return [
    ...[...groupBy(found, ({ label, text }) => `${label}\0${text}`).values()].map((same) => {
      const [{ label, text }] = same;
      return { label, text, releases: joinRanges(same.map(({ range }) => range)), ...whereIn(row) };
    }),
    ...[...own].filter((index) => !known.has(index)).map((index) => ({
      ...asDifference(findings[index]),
      ...whereIn(row),
    })),
  ];
}

function asDifference(finding: Finding): Difference {
  return { label: finding.severity, text: finding.message, releases: finding.releases, ...whereIn(finding) };
}

/** What sets the cells of a row apart. A loss that the row only inherits is told by its plugin or file. */
function differences(cells: readonly Cell[], findings: readonly Finding[]): Difference[] {
  const varying = (label: string, among: readonly Cell[], textOf: (cell: Cell) => string): Difference[] => {
    const values = [...groupBy(among, textOf)];
    return values.length < 2 ? [] : values.map(([text, cells]) => ({ label, text, releases: joinRanges(cells) }));
  };
  const described = cells.filter(({ active, inherited, facts }) =>
    active || !inherited && Object.keys(facts).length > 0
  );
  const labels = new Set(described.flatMap(({ facts }) => Object.keys(facts)));
  const found = [...new Set(cells.flatMap((cell) => cell.findings))]
    .filter((index) => findings[index].severity === "error" || cells.some((cell) => !cell.findings.includes(index)))
    .map((index) => findings[index]);
  return [
    ...varying("status", cells.filter(({ inherited }) => !inherited), ({ status }) => status),
    ...[...labels].flatMap((label) => varying(label, described, ({ facts }) => factText(facts[label]))),
    ...found.map(asDifference),
  ];
}

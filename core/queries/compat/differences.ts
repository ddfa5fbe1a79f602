import { groupBy } from "../../base/values.ts";
import type { Finding } from "../../lint/finding.ts";
import { joinRanges, type ReleaseRange } from "../../tables/releases/spans.ts";
import type { Cell, Outcome } from "./matrix.ts";

/** Something that holds for a row on some releases only, or an error. */
export interface Difference {
  /** `status`, a fact's label, or a finding's severity. */
  readonly label: string;
  readonly text: string;
  readonly releases: readonly ReleaseRange[];
}

/** A fact as text. */
export function factText(value: Outcome["facts"][string] | undefined): string {
  return (typeof value === "object" ? value.join(", ") : value) || "none";
}

/** What sets the cells of a row apart. A loss that the row only inherits is told by its plugin or file. */
export function differences(cells: readonly Cell[], findings: readonly Finding[]): Difference[] {
  const varying = (label: string, among: readonly Cell[], textOf: (cell: Cell) => string): Difference[] => {
    const values = [...groupBy(among, textOf)];
    return values.length < 2 ? [] : values.map(([text, cells]) => ({ label, text, releases: joinRanges(cells) }));
  };
  const active = cells.filter(({ active }) => active);
  const labels = new Set(active.flatMap(({ facts }) => Object.keys(facts)));
  const found = [...new Set(cells.flatMap((cell) => cell.findings))]
    .filter((index) => findings[index].severity === "error" || cells.some((cell) => !cell.findings.includes(index)))
    .map((index) => findings[index]);
  return [
    ...varying("status", cells.filter(({ inherited }) => !inherited), ({ status }) => status),
    ...[...labels].flatMap((label) => varying(label, active, ({ facts }) => factText(facts[label]))),
    ...found.map(({ severity, message, releases }) => ({ label: severity, text: message, releases })),
  ];
}

import { joinRanges, type ReleaseRange } from "../../tables/releases/spans.ts";
import { differences } from "./differences.ts";
import type { Coverage, Matrix, Row } from "./matrix.ts";
import { holds } from "./ranges.ts";

/** A matrix cut down to some of its releases. A finding that holds on none of them keeps its position, with no range. */
export function narrowed(matrix: Matrix, { query, releases, works }: Coverage): Matrix {
  const kept = joinRanges(releases.map((from) => ({ from, to: from })));
  const cut = (range: ReleaseRange): ReleaseRange[] =>
    kept.filter((other) => holds(other, range.from) || holds(range, other.from)).map((other) => ({
      from: holds(other, range.from) ? range.from : other.from,
      to: holds(other, range.to) ? range.to : other.to,
    }));
  const findings = matrix.findings.map((finding) => ({ ...finding, releases: finding.releases.flatMap(cut) }));
  const cutRow = (row: Row): Row => {
    const cells = row.cells.flatMap((cell) => cut(cell).map((range) => ({ ...cell, ...range })));
    return { ...row, cells, differs: differences(cells, findings).length > 0 };
  };
  const groups = matrix.groups.map((group) => ({
    ...group,
    works: group.works.flatMap(cut),
    rows: group.rows.map(cutRow),
  }));
  return { ...matrix, query, releases, works, groups, findings };
}

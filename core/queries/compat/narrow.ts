import { joinRanges, type ReleaseRange } from "../../tables/releases/spans.ts";
import { withDiffers } from "./differences.ts";
import type { Coverage, Matrix, Row } from "./matrix.ts";
import { overlap } from "./ranges.ts";

/** A matrix cut down to some of its releases. A finding that holds on none of them keeps its position, with no range. */
export function narrowed(matrix: Matrix, { query, releases, works }: Coverage): Matrix {
  const kept = joinRanges(releases.map((from) => ({ from, to: from })));
  const cut = (range: ReleaseRange): ReleaseRange[] => kept.flatMap((other) => overlap(range, other));
  const findings = matrix.findings.map((finding) => ({ ...finding, releases: finding.releases.flatMap(cut) }));
  const cutRow = (row: Row): Row => {
    const cells = row.cells.flatMap((cell) => cut(cell).map((range) => ({ ...cell, ...range })));
    return { ...row, cells };
  };
  const groups = matrix.groups.map((group) => ({
    ...group,
    works: group.works.flatMap(cut),
    rows: withDiffers(group.rows.map(cutRow), findings),
  }));
  return { ...matrix, query, releases, works, groups, findings };
}

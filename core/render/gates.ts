import { PLAIN, type PrettyOptions } from "../base/palette.ts";
import type { Evidence, Gate } from "../tables/gates/gate.ts";
import { RELEASES } from "../tables/releases/list.ts";
import { positionOf } from "../tables/releases/release.ts";
import { formatRanges } from "../tables/releases/spans.ts";

/** A gate's history for people: the releases of each entry, and its value. */
export function historyRows({ history }: Gate): [releases: string, value: string][] {
  return history.map(({ since, value }, index) => {
    const next = history[index + 1];
    const releases = next
      ? formatRanges([{ from: since, to: RELEASES[positionOf(next.since) - 1] }])
      : `${since} and later`;
    const shown = typeof value === "boolean" ? (value ? "yes" : "no") : [value ?? "none"].flat().join(", ");
    return [releases, shown];
  });
}

/** Where a piece of evidence can be read: a path in the repository, or a URL. */
export function evidenceAddress(evidence: Evidence): string {
  return evidence.kind === "observed"
    ? `conformance/cases/${evidence.case}.json`
    : `https://code.claude.com/docs/en/${evidence.page}`;
}

/** Gates for a terminal. */
export function renderGates(gates: readonly Gate[], { palette = PLAIN }: PrettyOptions = {}): string {
  return gates.map((gate) => {
    const rows = historyRows(gate);
    const column = Math.max(...rows.map(([releases]) => releases.length));
    return [
      palette.bold(gate.id),
      gate.summary,
      ...rows.map(([releases, value]) => `  ${releases.padEnd(column)}  ${palette.cyan(value)}`),
      palette.dim(`  ${gate.evidence.kind}: ${evidenceAddress(gate.evidence)}`),
    ].join("\n");
  }).join("\n\n");
}

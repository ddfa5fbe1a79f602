import type { Finding } from "../../lint/finding.ts";
import { withoutGitBash } from "../../tables/releases/by_platform.ts";
import { RELEASES } from "../../tables/releases/list.ts";
import { positionOf } from "../../tables/releases/release.ts";
import type { Span } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import type { Cell, Outcome } from "./matrix.ts";
import { holds, outside } from "./ranges.ts";

/** Cuts a row's spans wherever one of its findings starts or ends. `own` holds positions in `findings`. */
export function cellsOf(spans: readonly Span<Outcome>[], own: readonly number[], findings: readonly Finding[]): Cell[] {
  const edges = own.flatMap((index) => findings[index].releases)
    .flatMap(({ from, to }) => [positionOf(from), positionOf(to) + 1]);
  const cuts = [...new Set(edges)].sort((a, b) => a - b);
  return spans.flatMap(({ from, to, value }) => {
    const [first, end] = [positionOf(from), positionOf(to) + 1];
    const starts = [first, ...cuts.filter((cut) => first < cut && cut < end)];
    return starts.map((start, next): Cell => {
      const from = RELEASES[start];
      const here = own.filter((index) => findings[index].releases.some((range) => holds(range, from)));
      const has = (severity: string): boolean => here.some((index) => findings[index].severity === severity);
      const state = has("error") ? "error" : !value.active ? "absent" : has("warning") ? "warning" : "ok";
      return { from, to: RELEASES[(starts[next + 1] ?? end) - 1], state, ...value, findings: here };
    });
  });
}

/** The cells of a row for Windows without Git Bash, where the oldest releases do not start. */
export function startedCells(cells: readonly Cell[], target: Target): Cell[] {
  const started = withoutGitBash(cells);
  const status = "Claude Code does not start without Git Bash";
  const absent = { state: "absent", active: false, inherited: true, status, facts: {}, findings: [] } as const;
  return [...outside(target.releases, started).map((range) => ({ ...range, ...absent })), ...started];
}

import { PLAIN, type PrettyOptions } from "../base/palette.ts";
import type { CompactionPlan } from "../queries/plan/compaction.ts";
import { figure } from "../queries/plan/quantity.ts";
import { sawtooth, type Tooth } from "../queries/plan/sawtooth.ts";
import { wrap } from "./context_rows.ts";

const ROWS = 10;
const EIGHTHS = " ▁▂▃▄▅▆▇█";
const MOST_COLUMNS = 90;
const FEWEST_COLUMNS = 8;
const COLUMNS_PER_TOOTH = 8;

/** The size of the context by turn, in block characters. A long run shows its first teeth. */
export function renderSawtooth(plan: CompactionPlan, { palette = PLAIN, width = 120 }: PrettyOptions = {}): string {
  const { threshold, perTurn, turns } = plan.inputs;
  const limit = threshold ?? plan.room;
  const top = Math.max(plan.peak, limit);
  const gutter = figure(top).length;
  const available = Math.max(FEWEST_COLUMNS, Math.min(MOST_COLUMNS, width - gutter - 2));
  const toothWidth = Math.min(plan.gap ?? 1, COLUMNS_PER_TOOTH);
  const { teeth, lastTurn, cut } = sawtooth(plan, Math.max(2, Math.floor(available / Math.max(toothWidth, 3))));
  const columns = lastTurn > available ? available : lastTurn * Math.floor(available / lastTurn);
  const columnOf = (turn: number): number => Math.ceil(turn * columns / lastTurn) - 1;
  const sizes = Array.from({ length: columns }, (_, column) => {
    const first = Math.floor(column * lastTurn / columns) + 1;
    return highest(teeth, first, Math.max(first, Math.floor((column + 1) * lastTurn / columns)), perTurn);
  });

  const rowOf = (size: number): number => Math.max(0, Math.ceil(size / top * ROWS) - 1);
  const labels = new Map([plan.inputs.fixed, top, limit].filter(Boolean).map((size) => [rowOf(size), figure(size)]));
  const lines: string[] = [];
  for (let row = ROWS - 1; row >= 0; row--) {
    const cells = sizes.map((size) => {
      const filled = Math.min(8, Math.ceil(size / top * ROWS * 8) - row * 8);
      return filled > 0 ? EIGHTHS[filled] : row === rowOf(limit) ? "┄" : " ";
    }).join("").trimEnd();
    const label = labels.get(row);
    const axis = palette.dim(`${(label ?? "").padStart(gutter)} ${label ? "┤" : "│"}`);
    lines.push(axis + cells.replace(/┄+|[▁-█]+/g, (run) => run[0] === "┄" ? palette.yellow(run) : palette.cyan(run)));
  }

  const compacted = teeth.filter(({ compacts }) => compacts).map(({ to }) => to);
  const marked = new Set(compacted.map(columnOf));
  const mark = plan.thrashing ? "✗" : "┴";
  lines.push(palette.dim(`${"0".padStart(gutter)} └${sizes.map((_, at) => marked.has(at) ? mark : "─").join("")}`));
  lines.push(" ".repeat(gutter + 2) + turnLabels([lastTurn, ...compacted, 1], columnOf, columns));
  const legend = [
    `Tokens by turn. ┄ ${threshold === null ? "the window's limit" : "threshold"}`,
    compacted.length === 0 ? "." : `, ${mark} ${plan.thrashing ? "thrashing" : "compaction"}.`,
    cut ? ` The first ${figure(lastTurn)} of ${figure(turns)} turns; the rest repeat.` : "",
  ].join("");
  return [...lines, ...wrap(legend, width).map(palette.dim)].join("\n");
}

function highest(teeth: readonly Tooth[], first: number, last: number, perTurn: number): number {
  const touched = teeth.filter(({ from, to }) => from < last && to >= first);
  return Math.max(...touched.map(({ from, to, low }) => low + (Math.min(to, last) - from) * perTurn));
}

// A label that would touch an earlier one is left out.
function turnLabels(turns: readonly number[], columnOf: (turn: number) => number, columns: number): string {
  let line = " ".repeat(columns);
  for (const turn of turns) {
    const label = figure(turn);
    const start = Math.max(0, (turn === 1 && turns[0] !== 1 ? 0 : columnOf(turn)) + 1 - label.length);
    if (line.slice(Math.max(0, start - 1), start + label.length + 1).trim() !== "") continue;
    line = line.slice(0, start) + label + line.slice(start + label.length);
  }
  return line.trimEnd();
}

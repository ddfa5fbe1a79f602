import type { CompactionPlan } from "../queries/plan/compaction.ts";
import { figure } from "../queries/plan/quantity.ts";
import { sawtooth } from "../queries/plan/sawtooth.ts";
import { wrap } from "./context_rows.ts";
import { CAVEAT, compactionAnswer } from "./plan_answers.ts";

const [WIDTH, HEIGHT] = [880, 460];
const PLOT = { left: 104, right: 696, top: 92, bottom: 384 } as const;
const MOST_TEETH = 24;
const LINE_HEIGHT = 16;
const DIGIT_WIDTH = 8;

// Plain colours, as many viewers of SVG know no custom properties.
const colours = (paper: string, ink: string, faint: string, grid: string, size: string, warn: string, bad: string) =>
  `.paper{fill:${paper}}text{fill:${faint}}.answer{fill:${ink}}.grid{stroke:${grid}}.size{stroke:${size}}` +
  `.area,.compaction{fill:${size}}line.floor{stroke:${faint}}line.threshold{stroke:${warn}}` +
  `text.threshold{fill:${warn}}line.room{stroke:${bad}}text.room,.thrashing{fill:${bad}}`;

const STYLE = "text{font:13px system-ui,sans-serif}.answer{font-size:15px;font-weight:600}.area{opacity:.14}" +
  ".size{fill:none;stroke-width:2;stroke-linejoin:round}" +
  colours("#fff", "#1f2328", "#59636e", "#e3e7eb", "#0969da", "#9a6700", "#cf222e") +
  `@media(prefers-color-scheme:dark){${
    colours("#0d1117", "#f0f6fc", "#9ba5b0", "#262c36", "#58a6ff", "#d29922", "#ff7b72")
  }}`;

/** The size of the context by turn, as a picture that follows the viewer's light or dark scheme. */
export function renderSawtoothSvg(plan: CompactionPlan): string {
  const { threshold, turns } = plan.inputs;
  const { teeth, lastTurn, cut } = sawtooth(plan, MOST_TEETH);
  const highest = Math.max(plan.peak, threshold ?? plan.room);
  const levels = [
    // A window far above the run would flatten the teeth.
    ...plan.room <= 2 * highest ? [{ kind: "room", name: "window limit", size: plan.room }] : [],
    ...threshold === null ? [] : [
      { kind: "threshold", name: "threshold", size: threshold },
      { kind: "floor", name: "compacted", size: plan.floor },
    ],
  ].sort((a, b) => a.size - b.size);
  const top = 1.04 * Math.max(highest, ...levels.map(({ size }) => size));
  const x = (turn: number): number => tenths(PLOT.left + turn / lastTurn * (PLOT.right - PLOT.left));
  const y = (size: number): number => tenths(PLOT.bottom - size / top * (PLOT.bottom - PLOT.top));
  const across = (kind: string, size: number, dashes = "none"): string =>
    `<line class="${kind}" x1="${PLOT.left}" x2="${PLOT.right}" y1="${y(size)}" y2="${
      y(size)
    }" stroke-dasharray="${dashes}"/>`;

  const points = teeth.flatMap(({ from, to, low, high }) => [`${x(from)},${y(low)}`, `${x(to)},${y(high)}`]);
  if (teeth.at(-1)!.compacts) points.push(`${x(lastTurn)},${y(plan.floor)}`);
  const turnTicks = Math.min(10, (PLOT.right - PLOT.left) / ((figure(lastTurn).length + 3) * DIGIT_WIDTH));
  let labelY = Infinity;
  const answer = compactionAnswer(plan);
  const shown = cut ? ` The first ${figure(lastTurn)} of ${figure(turns)} turns; the rest repeat.` : "";
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img">`,
    `<title>${answer} ${CAVEAT}</title>`,
    `<style>${STYLE}</style>`,
    `<rect class="paper" width="${WIDTH}" height="${HEIGHT}"/>`,
    ...wrap(answer, 90).map((line, index) => text(24, 32 + index * 21, line, "start", "answer")),
    text(PLOT.left - 8, PLOT.top - 10, "tokens", "end"),
    ...ticks(top, 6).flatMap((size) => [across("grid", size), text(PLOT.left - 8, y(size) + 4, figure(size), "end")]),
    ...ticks(lastTurn, turnTicks).map((turn) => text(x(turn), PLOT.bottom + 20, figure(turn), "middle")),
    text((PLOT.left + PLOT.right) / 2, PLOT.bottom + 38, "turn", "middle"),
    `<polygon class="area" points="${x(0)},${y(0)} ${points.join(" ")} ${x(lastTurn)},${y(0)}"/>`,
    ...levels.flatMap(({ kind, name, size }) => {
      labelY = Math.min(y(size) + 4, labelY - LINE_HEIGHT);
      return [across(kind, size, "6 4"), text(PLOT.right + 12, labelY, `${name} ${figure(size)}`, "start", kind)];
    }),
    `<polyline class="size" points="${points.join(" ")}"/>`,
    ...teeth.filter(({ compacts }) => compacts).map(({ to, high }) => {
      const [kind, radius] = plan.thrashing ? ["thrashing", 6] : ["compaction", 3.5];
      const tip = `<title>${kind} at turn ${figure(to)}: ${figure(high)} tokens</title>`;
      return `<circle class="${kind}" cx="${x(to)}" cy="${y(high)}" r="${radius}">${tip}</circle>`;
    }),
    text(24, HEIGHT - 14, `Peak ${figure(plan.peak)} tokens.${shown} ${CAVEAT}`, "start"),
    "</svg>",
  ].join("\n");
}

function text(x: number, y: number, content: string, anchor: string, kind?: string): string {
  return `<text${kind ? ` class="${kind}"` : ""} x="${x}" y="${tenths(y)}" text-anchor="${anchor}">${content}</text>`;
}

function tenths(value: number): number {
  return Math.round(value * 10) / 10;
}

// Whole multiples of 1, 2 or 5 times a power of ten.
function ticks(top: number, most: number): number[] {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(top / most)));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((step) => top / step <= most)!;
  return Array.from({ length: Math.floor(top / step) + 1 }, (_, index) => index * step);
}

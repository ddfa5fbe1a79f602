import { doesNotMatch, match, ok } from "node:assert";
import { planCompaction } from "../../core/queries/plan/compaction.ts";
import { planDelegation } from "../../core/queries/plan/delegation.ts";
import { delegationAnswer } from "../../core/render/plan_answers.ts";
import { renderCompaction } from "../../core/render/plan_pretty.ts";
import { renderSawtoothSvg } from "../../core/render/sawtooth_svg.ts";
import { matchSnapshot } from "../support/snapshot.ts";

const RUN = { fixed: 20_000, summary: 5_000, threshold: 150_000, perTurn: 8_000, turns: 60 };
const PLANS = [
  {},
  { pinned: 130_000 },
  { turns: 5 },
  { turns: 1e9 },
  { threshold: null },
  { threshold: 175_000, perTurn: 5_000, window: 199_000 },
  { threshold: 190_000 },
  { threshold: 26_000 },
  { fixed: 0, summary: 0, threshold: 1, perTurn: 1, turns: 1 },
  { threshold: 1e9, perTurn: 1, turns: 1e12 },
].map((change) => planCompaction({ ...RUN, ...change }));

Deno.test("renderCompaction answers first and draws each kind of run", () => {
  matchSnapshot("plan/compaction.txt", PLANS.map((plan) => `${renderCompaction(plan, { width: 80 })}\n`).join("\n\n"));
});

Deno.test("renderCompaction fits a narrow terminal", () => {
  for (const width of [30, 41, 60]) {
    for (const line of PLANS.flatMap((plan) => renderCompaction(plan, { width }).split("\n"))) {
      ok(line.length <= width, line);
    }
  }
});

Deno.test("renderSawtoothSvg keeps every point inside the picture", () => {
  for (const svg of PLANS.map(renderSawtoothSvg)) {
    doesNotMatch(svg, /NaN|Infinity|undefined/);
    const points = /<polyline class="size" points="(.*?)"/.exec(svg)[1].split(" ").map((pair) =>
      pair.split(",").map(Number)
    );
    ok(points.length >= 2 && points.every(([x, y]) => x >= 0 && x <= 880 && y >= 0 && y <= 460), svg);
  }
  match(renderSawtoothSvg(PLANS[0]), /compaction at turn 33: 153,000 tokens/);
});

Deno.test("delegationAnswer tells each outcome apart", () => {
  const errand = { parent: 20_000, child: 6_000, task: 200, report: 500, reads: 60_000, calls: 5 };
  for (
    const [change, answer] of [
      [{}, /pays off immediately: it costs 42,100 tokens less now, and each later turn saves 59,300\./],
      [{ child: 30_000 }, /pays off after 2 more turns: it costs 101,900 tokens more/],
      [{ child: 30_000, reads: 102_600 }, /breaks even after 1 more turn/],
      [{ child: 30_000, reads: 100 }, /never pays off: .* each later turn costs 600 more/],
      [{ reads: 100 }, /pays off at first, but costs more after 71 more turns/],
    ]
  ) match(delegationAnswer(planDelegation({ ...errand, ...change })), answer);
});

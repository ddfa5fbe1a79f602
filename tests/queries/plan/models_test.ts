import { deepStrictEqual, ok, strictEqual, throws } from "node:assert";
import { planCompaction } from "../../../core/queries/plan/compaction.ts";
import { planDelegation } from "../../../core/queries/plan/delegation.ts";
import { planFanout } from "../../../core/queries/plan/fanout.ts";
import { FACTOR, parseQuantity } from "../../../core/queries/plan/quantity.ts";
import { sawtooth } from "../../../core/queries/plan/sawtooth.ts";

const RUN = { fixed: 20_000, summary: 5_000, threshold: 150_000, perTurn: 8_000, turns: 60 };
const ERRAND = { parent: 20_000, child: 6_000, task: 200, report: 500, reads: 60_000, calls: 5 };

function seeded(seed) {
  return (low, high) => low + (seed = seed * 48271 % 2147483647) % (high - low + 1);
}

function simulate({ fixed, summary, pinned, threshold, turns, window, outputReserve }, added) {
  const run = { compactions: [], peak: fixed, thrashing: false, overflowsAt: undefined, sizes: [] };
  let size = fixed;
  for (let turn = 1; turn <= turns && !run.thrashing; turn++) {
    size += added();
    run.sizes.push(size);
    run.peak = Math.max(run.peak, size);
    if (size > window - outputReserve) run.overflowsAt ??= turn;
    if (threshold === null && run.overflowsAt) break;
    for (let attempt = 1; threshold !== null && size >= threshold && !run.thrashing; attempt++) {
      run.compactions.push(turn);
      size = fixed + summary + pinned;
      run.peak = Math.max(run.peak, size);
      run.thrashing = attempt === 3;
    }
  }
  return run;
}

// Small numbers, so that sizes often land exactly on a limit.
function* conversations(between) {
  for (let index = 0; index < 4000; index++) {
    yield {
      fixed: between(0, 40),
      summary: between(0, 15),
      pinned: between(0, 1) * between(0, 60),
      threshold: between(0, 15) === 0 ? null : between(1, 120),
      perTurn: between(1, 30),
      turns: between(1, 60),
      window: between(30, 180),
      outputReserve: between(0, 20),
    };
  }
}

Deno.test("planCompaction gives the worked figures", () => {
  const { compactions, peak, bound, gap, thrashing, forever, summaryCost } = planCompaction(RUN);
  deepStrictEqual([compactions, peak, bound, gap, thrashing, forever], [
    [17, 33, 49],
    156_000,
    158_000,
    16,
    false,
    true,
  ]);
  deepStrictEqual(summaryCost, { request: 156_000, warm: 15_600 + 1_250, cold: 196_250 });
  const pinned = planCompaction({ ...RUN, pinned: 130_000 });
  deepStrictEqual([pinned.compactions, pinned.thrashing, pinned.forever], [[17, 17, 17], true, false]);
  const long = planCompaction({ fixed: 30_000, summary: 10_000, threshold: 180_000, perTurn: 10_000, turns: 100 });
  deepStrictEqual(long.compactions, [15, 29, 43, 57, 71, 85, 99]);
});

Deno.test("planCompaction and its sawtooth agree with a simulation of each turn", () => {
  for (const inputs of conversations(seeded(7))) {
    const plan = planCompaction(inputs);
    const sizes = sawtooth(plan, 60).teeth.flatMap(({ from, to, low }) =>
      Array.from({ length: to - from }, (_, index) => low + (index + 1) * inputs.perTurn)
    );
    const { compactions, peak, thrashing, compactionCount } = plan;
    const overflowsAt = plan.overflowsAt <= inputs.turns ? plan.overflowsAt : undefined;
    const simulated = simulate(inputs, () => inputs.perTurn);
    deepStrictEqual({ inputs, compactions, peak, thrashing, overflowsAt, sizes }, { inputs, ...simulated });
    strictEqual(compactionCount, compactions.length);
  }
});

Deno.test("the bound, the gap and the verdict hold when turns add anything up to perTurn", () => {
  const between = seeded(11);
  const seen = { bounded: 0, thrashing: 0, forever: 0 };
  for (const inputs of conversations(between)) {
    const { fixed, summary, pinned, threshold, perTurn, window, outputReserve } = inputs;
    if (threshold === null) continue;
    const plan = planCompaction(inputs);
    const run = simulate({ ...inputs, turns: 300 }, () => between(1, perTurn));
    const which = JSON.stringify(inputs);
    strictEqual(run.thrashing, pinned >= threshold - fixed - summary, which);
    strictEqual(plan.forever, !run.thrashing && threshold + perTurn <= window - outputReserve, which);
    seen[run.thrashing ? "thrashing" : plan.forever ? "forever" : "bounded"]++;
    if (run.thrashing) continue;
    strictEqual(plan.bound, threshold + perTurn);
    strictEqual(plan.gap, Math.ceil((threshold - fixed - summary - pinned) / perTurn));
    ok(run.peak < plan.bound, which);
    ok(run.compactions.slice(1).every((turn, index) => turn - run.compactions[index] >= plan.gap), which);
    if (plan.forever) strictEqual(run.overflowsAt, undefined, which);
  }
  ok(Object.values(seen).every((cases) => cases > 300), JSON.stringify(seen));
});

Deno.test("planDelegation gives the worked figures, whatever the cache costs", () => {
  const figures = ({ inline, delegated, breakEvenTurns }) => [inline, delegated, breakEvenTurns];
  deepStrictEqual(figures(planDelegation(ERRAND)), [300_000, 257_900, 0]);
  deepStrictEqual(figures(planDelegation({ ...ERRAND, child: 30_000, cacheRead: 0.5, fork: true })), [
    300_000,
    401_900,
    2,
  ]);
  strictEqual(planDelegation({ ...ERRAND, child: 30_000, reads: 700 }).breakEvenTurns, null);
});

Deno.test("planDelegation agrees with a sum over each request", () => {
  const between = seeded(13);
  for (let index = 0; index < 2000; index++) {
    const [parent, child, task, report, step, calls] = [60, 60, 20, 20, 15, 7].map((most) => between(0, most));
    const inputs = { parent, child, task, report, reads: step * (calls + 1), calls: calls + 1, fork: index % 3 === 0 };
    const plan = planDelegation({ ...inputs, cacheRead: 2, cacheWrite: 5 });
    const steps = (start) => Array.from({ length: inputs.calls + 1 }, (_, call) => start + call * step);
    const cost = (requests, cached, read, write) =>
      requests.reduce((sum, size, at) => sum + write * size - (write - read) * (requests[at - 1] ?? cached), 0);
    for (const [result, read, write] of [[plan, 1, 1], [plan.cached, 2, 5]]) {
      const inline = cost(steps(parent), parent, read, write);
      const delegated = cost(steps(child + task), inputs.fork ? Math.min(parent, child) : 0, read, write) +
        cost([parent, parent + task + report], parent, read, write);
      deepStrictEqual([inputs, result.inline, result.delegated], [inputs, inline, delegated]);
      const ahead = (turns) => delegated + turns * read * (task + report) <= inline + turns * read * inputs.reads;
      const { breakEvenTurns: even, losesFromTurn: lost } = result;
      ok(even === null ? !ahead(0) && !ahead(1e6) : ahead(even) && (even === 0 || !ahead(even - 1)));
      if (even !== null) ok(lost === undefined ? ahead(1e6) : ahead(lost - 1) && !ahead(lost));
    }
  }
});

Deno.test("planFanout agrees with spawning until no agent may", () => {
  const between = seeded(17);
  for (let index = 0; index < 500; index++) {
    const inputs = { depth: between(0, 5), children: between(0, 4), concurrent: between(1, 60) };
    const agents = [{ layer: 0, children: 0 }];
    while (agents.length <= inputs.concurrent) {
      const able = agents.filter(({ layer, children }) => layer < inputs.depth && children < inputs.children);
      if (able.length === 0) break;
      const parent = able[between(0, able.length - 1)];
      parent.children++;
      agents.push({ layer: parent.layer + 1, children: 0 });
    }
    deepStrictEqual([inputs, planFanout(inputs).maxAgents], [inputs, agents.length]);
  }
  for (const children of [3, 50, null]) strictEqual(planFanout({ depth: 3, children, concurrent: 20 }).maxAgents, 21);
});

Deno.test("absurd sizes are answered exactly or refused", () => {
  const plan = planCompaction({ ...RUN, turns: 1e9 });
  deepStrictEqual([plan.compactionCount, plan.compactions.length, plan.peak], [62_499_999, 10_000, 156_000]);
  strictEqual(planCompaction({ ...RUN, threshold: null, turns: 1e12 }).peak, 188_000);
  const most = { parent: 1e9, child: 1e9, task: 1e9, report: 1e9, reads: 1e9, calls: 1e6 };
  strictEqual(planDelegation(most).delegated, 2_500_006_500_000_000);
  strictEqual(planFanout({ depth: 1e12, children: 1e12, concurrent: 20 }).maxAgents, 21);
  strictEqual(planFanout({ depth: 1e12, children: 1, concurrent: null }).maxAgents, 1e12 + 1);
  throws(() => planFanout({ depth: 1000, children: 3, concurrent: null }), /--depth 1,000 with --children 3/);
  throws(() => planFanout({ depth: 1, children: null, concurrent: null }), /give --concurrent or --children/);
});

Deno.test("the models name a senseless input", () => {
  for (const value of [-1, 0.5, NaN, Infinity, 1e30, "5", undefined]) {
    for (
      const [plan, inputs] of [[planCompaction, RUN], [planDelegation, ERRAND], [planFanout, {
        depth: 1,
        children: 1,
        concurrent: 1,
      }]]
    ) {
      for (const key of Object.keys(inputs)) {
        throws(() => plan({ ...inputs, [key]: value }), { name: "UsageError", message: new RegExp(`^${key} must be`) });
      }
    }
  }
  throws(() => planCompaction({ ...RUN, perTurn: 0 }), /perTurn must be a whole number from 1/);
  throws(() => planCompaction({ ...RUN, window: 20_000 }), /--output-reserve \(20,000\) must be less than --window/);
  throws(() => planDelegation({ ...ERRAND, cacheRead: -0.1 }), /cacheRead must be a number from 0/);
});

Deno.test("parseQuantity reads numbers as people type them", () => {
  for (const text of ["150000", "150,000", "150_000", "150k", "150K", "0.15M", ".15m", "1.5e5", " 150000 "]) {
    strictEqual(parseQuantity(text, "--fixed"), 150_000, text);
  }
  deepStrictEqual(["1.1k", "1.5M", "1,500k", "1.234M", "1b", "-0"].map((text) => parseQuantity(text, "--fixed")), [
    1100,
    1.5e6,
    1.5e6,
    1_234_000,
    1e9,
    0,
  ]);
  deepStrictEqual(["0.1", ".1", "1.250"].map((text) => parseQuantity(text, "--cache-read", FACTOR)), [0.1, 0.1, 1.25]);
});

Deno.test("parseQuantity names the flag of a number that is unclear or senseless", () => {
  const refused = {
    ambiguous: ["1,5k", "150.000", "1.500.000", "1.500k", "15,00", "0,100"],
    "not a number": ["", "k", ".", "many", "0x10", "Infinity", "5kk", "1__0", "--turns"],
    "must be a whole number": ["-5", "-5k", "1.5", "0.0001k", "2b", "1e999"],
  };
  for (const [why, texts] of Object.entries(refused)) {
    for (const text of texts) {
      throws(() => parseQuantity(text, "--fixed"), { message: new RegExp(`^--fixed .*${why}`) }, text);
    }
  }
});

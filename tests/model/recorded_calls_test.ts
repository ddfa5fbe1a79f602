import { deepStrictEqual, ok, strictEqual } from "node:assert";
import { behaviour, BEHAVIOURS } from "../../core/tables/call_behaviours.ts";
import { RELEASES } from "../../core/tables/releases/list.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import { agreement, predict } from "../../tools/differential/calls/compare.ts";
import {
  behavioursIn,
  readSample,
  releaseInGap,
  sampleNames,
  SIGNS,
  trialOf,
} from "../../tools/differential/calls/samples.ts";
import { matchSnapshot } from "../support/snapshot.ts";

const samples = sampleNames().map((name) => ({ name, sample: readSample(name) }));
const outcomes = new Map(Object.entries(SIGNS).map(([outcome, sign]) => [sign, outcome]));

Deno.test("each behaviour has the recorded value on every sampled release, and none between two that differ", () => {
  const recorded = new Map(samples.flatMap(({ sample }) => [...behavioursIn(sample)]));
  deepStrictEqual([...recorded.keys()].sort(), Object.keys(BEHAVIOURS).sort());
  for (const [name, values] of recorded) {
    const own = behaviour(name);
    let next = 0;
    for (const version of RELEASES) {
      const [before, after] = [values[next - 1] ?? values[0], values[next] ?? values.at(-1)];
      const isSampled = after[0] === version;
      const expected = isSampled
        ? Array(3).fill(after[1])
        : [before[1] === after[1] ? after[1] : null, before[1], after[1]];
      const read = [own, own.earlier, own.later].map((gate) => releaseAt(version).read(gate));
      if (String(read) !== String(expected)) {
        deepStrictEqual({ name, version, read }, { name, version, read: expected });
      }
      if (isSampled) next++;
    }
  }
});

Deno.test("the model stops no recorded call that ran, and misses only the listed ones", () => {
  const misses = new Map();
  let compared = 0;
  for (const { name, sample } of samples) {
    const trial = trialOf(sample);
    for (const [version, signs] of Object.entries(sample.seen)) {
      predict(trial, version).forEach((said, index) => {
        const seen = outcomes.get(signs[index]) ?? "untried";
        const result = agreement(said, seen);
        const call = `${name}: ${JSON.stringify(trial.calls[index].text)}`;
        ok(result !== "false stop", `${call} ran on ${version}, and the model says ${said}`);
        if (result !== "untried") compared++;
        if (result === "agrees" || result === "untried") return;
        const miss = `${call} is ${seen}, not ${said}, on`;
        misses.set(miss, [...misses.get(miss) ?? [], version]);
      });
    }
  }
  ok(compared > 5000);
  matchSnapshot(
    "recorded_call_misses",
    [...misses].map(([miss, versions]) => `${miss} ${versions.join(" ")}\n`).join(""),
  );
});

Deno.test("a gap is halved until the two releases that differ are neighbours", () => {
  const gapIn = (seen) => releaseInGap({ calls: ["Bash(ls)", ["Bash(pwd)", "some", "allow"]], seen });
  const [a, b, c, d, e] = RELEASES.slice(100);
  strictEqual(gapIn({ [a]: "+?", [e]: "++" }), c);
  strictEqual(gapIn({ [a]: "+?", [c]: "+?", [e]: "++" }), d);
  strictEqual(gapIn({ [a]: "+?", [b]: "++", [e]: "?+" }), undefined);
});

import { deepStrictEqual } from "node:assert";
import { recordedAt, selectCases } from "../../../tools/conformance/cases.ts";
import { observeSteadily } from "../../../tools/conformance/observe.ts";
import { AGENTS } from "../../../tools/differential/agents.ts";
import { generate } from "../../../tools/differential/generate.ts";
import { trial } from "../../../tools/differential/trial.ts";
import { NEWEST, SAMPLE } from "./support.ts";

const CASES = selectCases([
  "agents/identifiers",
  "agents/yaml-parser",
  "context/load-order",
  "guard/relay-background",
  "plugins/manifest-tolerance",
  "runtime/default-spawn-depth",
]);

for (const version of SAMPLE) {
  for (const { name, spec } of CASES) {
    Deno.test(`${version} does what ${name} recorded`, async () => {
      const { value } = recordedAt(spec, version);
      deepStrictEqual(await observeSteadily(spec, version, [value]), value);
    });
  }

  Deno.test(`${version} reads generated agent files as the resolver does`, async () => {
    const { agreed, hidden, disagreements } = await trial(version, generate(1, 400), AGENTS.load);
    deepStrictEqual([agreed + hidden, disagreements], [800, []]);
  });
}

for (const { name, spec } of selectCases(["terminal/builtins", "terminal/compaction"])) {
  Deno.test(`${NEWEST} does at a terminal what ${name} recorded`, async () => {
    const { value } = recordedAt(spec, NEWEST);
    deepStrictEqual(await observeSteadily(spec, NEWEST, [value]), value);
  });
}

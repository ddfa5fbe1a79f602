import { deepStrictEqual, strictEqual } from "node:assert";
import { perRelease, positionOf, releaseAt } from "../../core/tables/releases/release.ts";
import { passes } from "../../core/tables/releases/spans.ts";
import { parseTarget, spans } from "../../mod.ts";

const gate = {
  history: [{ since: "2.1.0", value: "a" }, { since: "2.1.64", value: "b" }, { since: "2.1.67", value: "a" }],
};
const flat = (list) => [...list].map(({ from, to, value }) => `${from}-${to} ${value}`);

Deno.test("a computation that reads no gate runs once for all releases", () => {
  let runs = 0;
  strictEqual(spans(parseTarget("*"), () => runs++).length, 1);
  strictEqual(runs, 1);
});

Deno.test("spans end where a gate that was read changes, and never cross a gap in the target", () => {
  const read = (query) => flat(spans(parseTarget(query), (release) => release.read(gate)));
  deepStrictEqual(read("<=2.1.69"), ["2.0.12-2.1.63 a", "2.1.64-2.1.64 b", "2.1.67-2.1.69 a"]);
  deepStrictEqual(read("2.1.1 || 2.1.3 || 2.1.4"), ["2.1.1-2.1.1 a", "2.1.3-2.1.4 a"]);
});

Deno.test("a pass before a gate's first evidence is marked as assumed", () => {
  const found = [...passes(parseTarget("<=2.1.1"), (release) => release.read(gate))];
  deepStrictEqual(found.map(({ to, assumed }) => [to, assumed]), [["2.0.77", true], ["2.1.1", false]]);
});

Deno.test("a remembered result replays its reads", () => {
  let runs = 0;
  const subject = {};
  const remembered = perRelease((_, release) => (runs++, release.read(gate)));
  const evaluate = () => flat(spans(parseTarget("2.1.60 - 2.1.70"), (release) => remembered(subject, release)));
  const first = evaluate();
  deepStrictEqual(evaluate(), first);
  deepStrictEqual([first.length, runs], [3, 3]);
});

Deno.test("a result remembered for a later release is not given for an earlier one", () => {
  const subject = {};
  const remembered = perRelease((_, release) => release.read(gate));
  deepStrictEqual(["2.1.64", "2.1.63"].map((version) => remembered(subject, releaseAt(version))), ["b", "a"]);
});

Deno.test("a release's reach is where all of its reads hold, in whichever order they came", () => {
  const wide = { history: [{ since: "2.0.12", value: 1 }, { since: "2.1.100", value: 2 }] };
  for (const gates of [[gate, wide], [wide, gate]]) {
    const release = releaseAt("2.1.64");
    for (const each of gates) release.read(each);
    deepStrictEqual(release.reach, { start: positionOf("2.1.64"), end: positionOf("2.1.67"), assumed: false });
  }
});

import { deepStrictEqual, ok } from "node:assert";
import { isDeepStrictEqual } from "node:util";
import { GATES, RELEASES } from "../../mod.ts";
import { gateValues, recordedAt, selectCases } from "../../tools/conformance/cases.ts";

const cases = new Map(selectCases().map(({ name, spec }) => [name, spec]));
const observed = GATES.flatMap((
  gate,
) => [gate, ...Object.values(gate.variants ?? {}).map((it) => ({ ...it, id: gate.id }))])
  .filter(({ evidence }) => evidence.kind === "observed");

/** Where a gate's history and its case's record part ways: at most one line for each entry of the history. */
function disagreements({ id, history }, spec) {
  if (!spec?.gates?.[id]) return [`${id}: its case has no reading for it`];
  const readings = new Map(
    spec.seen?.map((run) => [run, gateValues({ gates: { [id]: spec.gates[id] } }, run.value)[id]]),
  );
  const read = (version) => readings.get(recordedAt(spec, version));
  if (!recordedAt(spec, history[0].since)) return [`${id}: starts before its case's record`];

  return history.flatMap(({ since, value }, index) => {
    const start = RELEASES.indexOf(since);
    const next = history[index + 1];
    const shown = RELEASES.slice(start, next && RELEASES.indexOf(next.since)).filter((at) => read(at) !== undefined);
    const wrong = shown.find((at) => !isDeepStrictEqual(read(at), value));
    if (wrong) return [`${id}: is ${JSON.stringify(value)} on ${wrong}, but reads ${JSON.stringify(read(wrong))}`];
    if (shown.length === 0) return [`${id}: no release shows the entry at ${since}`];
    // Where the record is silent on either side of a change, any release in that stretch would pass for its date.
    const isDated = index === 0 || (shown[0] === since && read(RELEASES[start - 1]) !== undefined);
    return isDated ? [] : [`${id}: the record does not date the change at ${since}`];
  });
}

function recordFaults(seen = [], mayLag = false) {
  const unknown = seen.flatMap(({ from, to }) => [from, to]).filter((version) => !RELEASES.includes(version));
  if (unknown.length > 0) return unknown.map((version) => `${version} is no release`);
  const faults = seen.flatMap(({ from, to }, index) => {
    if (RELEASES.indexOf(from) > RELEASES.indexOf(to)) return [`the run from ${from} ends before it starts`];
    const step = index === 0 ? 1 : RELEASES.indexOf(from) - RELEASES.indexOf(seen[index - 1].to);
    return step === 1 ? [] : [`the run from ${from} ${step < 1 ? "starts before the last one ends" : "follows a gap"}`];
  });
  return seen.at(-1)?.to === RELEASES.at(-1) || (mayLag && seen.length > 0)
    ? faults
    : [...faults, "the newest release is missing"];
}

Deno.test("every observed gate has the history that its case recorded", () => {
  ok(observed.length > 0);
  deepStrictEqual(observed.flatMap((gate) => disagreements(gate, cases.get(gate.evidence.case))), []);
});

Deno.test("evidence says where its case ran", () => {
  for (const { id, evidence } of observed) {
    const { platform, terminal } = cases.get(evidence.case);
    deepStrictEqual(evidence.on, platform === "windows" ? "wine" : terminal ? "terminal" : undefined, id);
  }
});

Deno.test("a case reads only the gates that name it", () => {
  const strays = [...cases].flatMap(([name, { gates = {} }]) =>
    Object.keys(gates).filter((id) => !observed.some((gate) => gate.id === id && gate.evidence.case === name))
      .map((id) => `${name}: ${id}`)
  );
  deepStrictEqual(strays, []);
});

Deno.test("every record runs through known releases, in order, up to the newest", () => {
  // An update on a machine without Wine or tmux leaves those cases behind.
  const faultsOf = ({ seen, platform, terminal }) => recordFaults(seen, platform === "windows" || Boolean(terminal));
  deepStrictEqual([...cases].flatMap(([name, spec]) => faultsOf(spec).map((fault) => `${name}: ${fault}`)), []);
});

Deno.test("any entry of any observed gate is caught when its value is changed, it is moved or it is left out", () => {
  for (const gate of observed) {
    gate.history.forEach((entry, index) => {
      const moved = [-1, 1].map((step) => RELEASES[RELEASES.indexOf(entry.since) + step]).filter(Boolean);
      const tampered = [
        gate.history.with(index, { ...entry, value: !entry.value }),
        ...index === 0 ? [] : [
          gate.history.toSpliced(index, 1),
          ...moved.map((since) => gate.history.with(index, { ...entry, since })),
        ],
      ];
      for (const history of tampered) {
        const found = disagreements({ ...gate, history }, cases.get(gate.evidence.case));
        ok(found.length > 0, `${gate.id} passes as ${JSON.stringify(history)}`);
      }
    });
  }
});

Deno.test("a disagreement names the gate, the release and the cause", () => {
  const [a, b, c, d, e] = RELEASES;
  const spec = {
    gates: { g: "v.on" },
    seen: [
      { from: b, to: b, value: { on: false } },
      { from: c, to: c, value: "no session" },
      { from: d, to: RELEASES.at(-1), value: { on: true } },
    ],
  };
  const rows = [
    [{ [d]: true }, []],
    [{ [b]: false }, [`g: is false on ${d}, but reads true`]],
    [{ [a]: false }, ["g: starts before its case's record"]],
    [{ [c]: false, [d]: true }, [
      `g: no release shows the entry at ${c}`,
      `g: the record does not date the change at ${d}`,
    ]],
    [{ [b]: false, [c]: true }, [`g: the record does not date the change at ${c}`]],
    [{ [d]: true, [e]: false }, [`g: is false on ${e}, but reads true`]],
  ];
  for (const [entries, expected] of rows) {
    const history = Object.entries(entries).map(([since, value]) => ({ since, value }));
    deepStrictEqual(disagreements({ id: "g", history }, spec), expected);
  }
  deepStrictEqual(disagreements({ id: "other", history: [] }, spec), ["other: its case has no reading for it"]);
});

Deno.test("a record with an overlap, a gap, an unknown release or an early end is caught", () => {
  const [a, b, c] = RELEASES;
  const newest = RELEASES.at(-1);
  const rows = [
    [[[a, a], [b, newest]], []],
    [[[a, b], [b, newest]], [`the run from ${b} starts before the last one ends`]],
    [[[a, a], [c, newest]], [`the run from ${c} follows a gap`]],
    [[[b, a], [b, newest]], [`the run from ${b} ends before it starts`]],
    [[["0.0.0", newest]], ["0.0.0 is no release"]],
    [[[a, b]], ["the newest release is missing"]],
    [[], ["the newest release is missing"]],
  ];
  for (const [runs, expected] of rows) {
    deepStrictEqual(recordFaults(runs.map(([from, to]) => ({ from, to }))), expected);
  }
});

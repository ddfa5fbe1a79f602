import { deepStrictEqual, match, notDeepStrictEqual, ok, strictEqual, throws } from "node:assert";
import { gateAt, GATES, RELEASES } from "../../mod.ts";
import { sourcesIn, withoutComments } from "../support/sources.ts";

const isTable = (file) => file.startsWith("core/tables/gates/") || file === "core/tables/releases/list.ts";
const logic = sourcesIn("core", "generator", "runtime").filter(([file]) => !isTable(file))
  .map(([file, text]) => [file, withoutComments(text)]);

const topics = await Promise.all(
  sourcesIn("core/tables/gates").filter(([file]) => !file.endsWith("/mod.ts"))
    .map(async ([file]) => Object.entries(await import(`../../${file}`))),
);
const gatesIn = (value) =>
  value?.history
    ? [value]
    : typeof value === "object"
    ? [...value.values?.() ?? Object.values(value)].flatMap(gatesIn)
    : [];
const exported = topics.flat().flatMap(([name, value]) => gatesIn(value).map((gate) => ({ name, gate })));

Deno.test("releases are distinct and in order", () => {
  deepStrictEqual(RELEASES, [...new Set(RELEASES)].sort((a, b) => a.localeCompare(b, "en", { numeric: true })));
});

Deno.test("every gate of every topic is registered, under an id of its own", () => {
  deepStrictEqual(GATES.map(({ id }) => id), [...new Set(exported.map(({ gate }) => gate.id))].sort());
  for (const { id, summary } of GATES) {
    match(id, /^[a-z]\w*(\.\w+)+$/);
    match(summary, /\.$/, id);
  }
});

Deno.test("every history names known releases, in order, and changes at each entry", () => {
  for (const { id, history } of GATES) {
    ok(history.length > 0, id);
    history.forEach(({ since, value }, index) => {
      ok(RELEASES.includes(since), `${id}: ${since} is no release`);
      if (index === 0) return;
      ok(RELEASES.indexOf(history[index - 1].since) < RELEASES.indexOf(since), `${id}: ${since} is out of order`);
      notDeepStrictEqual(value, history[index - 1].value, `${id}: nothing changes at ${since}`);
    });
  }
});

Deno.test("a gate that is not observed names a page of the documentation", () => {
  for (const { id, evidence } of GATES.filter(({ evidence }) => evidence.kind !== "observed")) {
    match(evidence.page, /^[a-z-]+$/, id);
  }
});

Deno.test("logic reads a gate unless it is marked as for information", () => {
  const isRead = (gate) =>
    exported.filter((entry) => entry.gate === gate)
      .some(({ name }) => logic.some(([, text]) => new RegExp(`\\b${name}\\b`).test(text)));
  deepStrictEqual(GATES.filter((gate) => isRead(gate) === Boolean(gate.informational)).map(({ id }) => id), []);
});

Deno.test("logic names no release, outside the examples in --help", () => {
  const namesRelease = (text) =>
    /\b2\.[01]\.\d+\b/.test(text.replace(/SARIF_VERSION = .*|examples\((?:\s*(["'`]).*?\1,?)*\s*\)/g, ""));
  deepStrictEqual(
    logic.filter(([file, text]) => !file.startsWith("core/tables/") && namesRelease(text)).map(([file]) => file),
    [],
  );
});

Deno.test("gateAt follows a behaviour that comes, goes and returns", () => {
  const values = ["2.1.63", "2.1.64", "2.1.65", "2.1.67", "2.1.69"].map((version) =>
    gateAt("frontmatter.repair.colon", version)
  );
  deepStrictEqual(values, [false, true, true, false, true]);
  strictEqual(gateAt("frontmatter.repair.colon", "2.0.12"), false);
  throws(() => gateAt("spawn.defaultDept", "latest"), /did you mean "spawn.defaultDepth"/);
  throws(() => gateAt("spawn.defaultDepth", "last 2"), /holds several/);
});

import { deepStrictEqual, match, rejects, strictEqual, throws } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { UnavailableRelease } from "../../generator/harness/registry.ts";
import { RELEASES } from "../../mod.ts";
import { bisect } from "../../tools/conformance/bisect.ts";
import { recordedAt, releasesFor, selectCases } from "../../tools/conformance/cases.ts";
import { differences } from "../../tools/conformance/difference.ts";
import { observeSteadily } from "../../tools/conformance/observe.ts";
import { changesIn, survey, unlisted } from "../../tools/conformance/survey.ts";
import { sweep } from "../../tools/conformance/sweep.ts";
import { update } from "../../tools/conformance/update.ts";
import { folderWith } from "../support/cli.ts";

const versions = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => `9.0.${from + index}`);
const patchOf = (version) => Number(version.split(".")[2]);
const run = (from, to, value) => ({ from: `9.0.${from}`, to: `9.0.${to}`, value });

/** A repository with these releases in its tables, and one case. */
function tables(keys = {}, list = "9.0.1 9.0.2 9.0.3") {
  const root = folderWith({
    "core/tables/releases/list.ts": `export const RELEASES = \`\n  ${list}\n\`.trim().split(/\\s+/);\n`,
    "core/tables/gates/limits.ts": 'export const depth = { id: "spawn.depth" };\n',
    "conformance/cases/runtime/depth.json": {
      observe: "r",
      gates: { "spawn.depth": "v.depth" },
      seen: [run(1, 3, { depth: 1 })],
      ...keys,
    },
  });
  return {
    root,
    cases: () => selectCases([], root),
    listed: () => fs.readFileSync(path.join(root, "core/tables/releases/list.ts"), "utf8").match(/9\.0\.\d+/g),
  };
}
const depthBy = (depthAt) => (_, version) => Promise.resolve({ depth: depthAt(patchOf(version)) });

Deno.test("bisect finds exact boundaries without running every release", async () => {
  const asked = [];
  const seen = await bisect(versions(1, 100), [], (version) => {
    asked.push(version);
    return Promise.resolve(patchOf(version) < 37 ? "a" : patchOf(version) < 90 ? "b" : "c");
  });
  deepStrictEqual(seen, [run(1, 36, "a"), run(37, 89, "b"), run(90, 100, "c")]);
  strictEqual(asked.length < 20 && new Set(asked).size === asked.length, true);
});

Deno.test("bisect fetches no release when the cache holds both sides of a change", async () => {
  const asked = [];
  const seen = await bisect(versions(1, 100), [], (version) => {
    asked.push(patchOf(version));
    return Promise.resolve(patchOf(version) < 37);
  }, ["9.0.36", "9.0.37"]);
  deepStrictEqual([seen, asked], [[run(1, 36, true), run(37, 100, false)], [1, 100, 37, 36]]);
});

Deno.test("one odd run is not taken for a change, and two are", async () => {
  const from = (...values) => observeSteadily({}, "9.0.1", ["old"], () => Promise.resolve(values.shift()));
  strictEqual(await from("odd", "old"), "old");
  strictEqual(await from("new", "new"), "new");
  match(await from("a", "b", "c"), /three values/);
});

Deno.test("differences name the parts that moved", () => {
  deepStrictEqual(
    differences({ tools: ["Read", "Task"], limits: { depth: 1 }, same: 1 }, { tools: ["Read", "Agent"], same: 1 }),
    ["tools: +Agent -Task", 'limits: {"depth":1} → absent'],
  );
  deepStrictEqual(differences(["a", "b"], ["b", "a"]), ['["a","b"] → ["b","a"]']);
});

Deno.test("cases are chosen by name or topic, and an unknown name is refused", () => {
  deepStrictEqual(selectCases(["agents/builtins"]).map(({ name }) => name), ["agents/builtins"]);
  deepStrictEqual(selectCases(["guard"]), selectCases().filter(({ name }) => name.startsWith("guard/")));
  throws(() => selectCases(["agents/builtin"]), /no case or topic .* agents\/builtin$/);
});

Deno.test("a sweep finds a change that was undone, and goes on where it was stopped", async () => {
  const { root, cases } = tables();
  const options = { releases: versions(1, 3), journal: path.join(root, "journal") };
  const asked = [];
  const look = (stopAt) =>
    depthBy((patch) => {
      if (patch === stopAt) throw new Error("stopped");
      asked.push(patch);
      return patch === 2 ? 5 : 1;
    });
  await rejects(sweep(cases(), { ...options, look: look(3) }), /stopped/);
  fs.appendFileSync(options.journal, '["cut sh');
  strictEqual(await sweep(cases(), { ...options, look: look() }), 1);
  deepStrictEqual(asked, [1, 2, 2, 3]);
  const { seen, sweptTo } = cases()[0].spec;
  deepStrictEqual(seen, [run(1, 1, { depth: 1 }), run(2, 2, { depth: 5 }), run(3, 3, { depth: 1 })]);
  strictEqual(sweptTo, "9.0.3");
});

Deno.test("new releases are those after the tables or in their gaps, in order, without pre-releases", () => {
  const published = ["9.0.100", "9.0.9", "9.1.0-rc.1", "9.0.10", "8.9.99", "9.0.5", "9.0.3"];
  deepStrictEqual(unlisted(["9.0.1", "9.0.2", "9.0.9"], published), [
    { known: "9.0.9", newer: ["9.0.10", "9.0.100"], next: undefined },
    { known: "9.0.2", newer: ["9.0.3", "9.0.5"], next: "9.0.9" },
  ]);
});

Deno.test("releases that fill a gap move a change to where it began, and leave the later record", async () => {
  const [old, now, later] = [{ depth: 1 }, { depth: 3 }, { depth: 4 }];
  const seen = [run(1, 3, old), run(8, 8, now), run(9, 9, later)];
  const { root, cases, listed } = tables({ seen, sweptTo: "9.0.9" }, "9.0.1 9.0.2 9.0.3 9.0.8 9.0.9");
  const [gap] = unlisted(listed(), versions(1, 9));
  await update(cases(), { ...gap, root, accept: true, look: depthBy((patch) => patch < 6 ? 1 : 3) });
  deepStrictEqual(listed(), versions(1, 9));
  deepStrictEqual(cases()[0].spec.seen, [run(1, 5, old), run(6, 8, now), run(9, 9, later)]);
  strictEqual(cases()[0].spec.sweptTo, "9.0.9");
});

Deno.test("an update with no change extends the list and the records", async () => {
  const { root, cases, listed } = tables();
  const changes = await update(cases(), { root, known: "9.0.3", newer: versions(4, 40), look: depthBy(() => 1) });
  deepStrictEqual(changes, []);
  deepStrictEqual(listed(), versions(1, 40));
  deepStrictEqual(cases()[0].spec.seen, [run(1, 40, { depth: 1 })]);
});

Deno.test("an update leaves out the releases that the registry cannot serve, and stops for any other failure", async () => {
  const lacking = (patches, Failure = UnavailableRelease) =>
    depthBy((patch) => {
      if (patches.includes(patch)) throw new Failure(`9.0.${patch}`, "the registry answered 404");
      return 1;
    });
  const options = { known: "9.0.3", newer: versions(4, 6), onEach: true };
  for (const [missing, last] of [[[5], 6], [[6], 5], [[4, 6], 5], [[4, 5, 6], 3]]) {
    const { root, cases, listed } = tables();
    deepStrictEqual(await update(cases(), { ...options, root, look: lacking(missing) }), []);
    deepStrictEqual(listed(), versions(1, 6).filter((version) => !missing.includes(patchOf(version))));
    deepStrictEqual(cases()[0].spec.seen, [run(1, last, { depth: 1 })]);
  }
  const { root, cases } = tables();
  await rejects(update(cases(), { ...options, root, look: lacking([5], Error) }));
});

Deno.test("an update stops before a change and names its gate, unless the change is accepted", async () => {
  const options = { known: "9.0.3", newer: versions(4, 9), look: depthBy((patch) => patch < 7 ? 1 : 3) };
  const outcomes = [
    [{ dryRun: true }, 3, [run(1, 3, { depth: 1 })]],
    [{}, 6, [run(1, 6, { depth: 1 })]],
    [{ accept: true }, 9, [run(1, 6, { depth: 1 }), run(7, 9, { depth: 3 })]],
  ];
  for (const [flags, last, seen] of outcomes) {
    const { root, cases, listed } = tables();
    deepStrictEqual(await update(cases(), { ...options, ...flags, root }), [
      { version: "9.0.7", name: "runtime/depth", differences: ["depth: 1 → 3"], gates: { "spawn.depth": 3 } },
    ]);
    deepStrictEqual(listed(), versions(1, last));
    deepStrictEqual(cases()[0].spec.seen, seen);
  }
});

Deno.test("a swept case runs on each new release, so a change that is undone is found", async () => {
  const options = { known: "9.0.3", newer: versions(4, 9), look: depthBy((patch) => patch === 5 ? 2 : 1) };
  const found = async ({ root, cases }) => (await update(cases(), { ...options, root })).map(({ version }) => version);
  deepStrictEqual(await found(tables()), []);
  const swept = tables({ sweptTo: "9.0.3" });
  deepStrictEqual(await found(swept), ["9.0.5", "9.0.6"]);
  strictEqual(swept.cases()[0].spec.sweptTo, "9.0.4");
});

Deno.test("with the tables cut back, the records' later changes are found again, with their gates", async () => {
  const known = "2.1.332";
  const newer = RELEASES.slice(RELEASES.indexOf(known) + 1);
  const look = (spec, version) => Promise.resolve(recordedAt(spec, version).value);
  const surveyed = await Promise.all(selectCases().map((entry) => survey(entry, { known, newer, look })));
  const edits = changesIn(surveyed.filter(Boolean))
    .flatMap(({ version, gates }) => Object.keys(gates).map((id) => `${version} ${id}`));
  const expected = [
    "2.1.333 frontmatter.repair.crlf",
    "2.1.337 agent.plugin.skipsNodeModules",
    "2.1.349 spawn.defaultConcurrency",
    "2.1.353 hooks.input.autoModeLastMessage",
  ];
  deepStrictEqual(expected.filter((edit) => !edits.includes(edit)), []);
});

Deno.test("a record that an earlier update left behind is caught up from its own end", async () => {
  const listed = versions(1, 6);
  const { root, cases } = tables({}, listed.join(" "));
  const look = depthBy((patch) => patch < 5 ? 1 : 2);
  await update(cases(), { known: "9.0.6", newer: ["9.0.7"], listed, onEach: false, root, accept: true, look });
  deepStrictEqual(cases()[0].spec.seen, [run(1, 4, { depth: 1 }), run(5, 7, { depth: 2 })]);
});

Deno.test("a case for Windows starts at the first release with a Windows build, or at its own start", () => {
  const first = (spec) => releasesFor(spec, RELEASES)[0];
  deepStrictEqual(
    [{}, { platform: "windows" }, { platform: "windows", from: "2.1.62" }, { platform: "windows", from: "2.1.240" }]
      .map(first),
    [RELEASES[0], "2.1.113", "2.1.113", "2.1.240"],
  );
  throws(() => tables({ platform: "macos" }).cases(), /`platform` is linux or windows/);
});

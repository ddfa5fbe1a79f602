import { deepStrictEqual, match, ok, strictEqual, throws } from "node:assert";
import { diff, memorySource, RELEASES, renderDiff, UsageError } from "../../../mod.ts";
import { CLEAN, FLAWED, manyPlugins } from "./trees.ts";

const NEWEST = RELEASES.at(-1);
const between = (files, from, to, options) => diff(memorySource(files), from, to, options);
const changesOf = (...args) =>
  between(...args).changes.map(({ change, kind, name, aspect }) => `${change} ${kind} ${name}: ${aspect}`);

Deno.test("a downgrade loses what the upgrade gains, and brings back its findings", () => {
  const [up, down] = [between(manyPlugins(1), "2.1.325", "2.1.326"), between(manyPlugins(1), "2.1.326", "2.1.325")];
  deepStrictEqual(up.changes.map(({ change, name }) => [change, name]), [["gained", "p0"], ["gained", "p0:worker-0"]]);
  deepStrictEqual(down.changes.map(({ change }) => change), ["lost", "lost"]);
  ok(up.findings.go.some(({ rule }) => rule === "plugin-lost"));
  deepStrictEqual(down.findings, { appear: up.findings.go, go: up.findings.appear });
});

Deno.test("hooks, deny rules and limits change on the release that changes them", () => {
  ok(changesOf(FLAWED, "2.1.150", "2.1.152").includes("gained hook MessageDisplay: status"));
  ok(changesOf(FLAWED, "2.1.193", "2.1.195").includes("lost hook SubagentStop sec-audit: status"));
  ok(changesOf(FLAWED, "2.1.62", "2.1.63").includes("gained rule deny Agent(Explore): status"));
  match(
    renderDiff(between(FLAWED, "2.1.216", "2.1.217")),
    /limit depth.*\n\s+ignored on this release → applies\n\s+value: 5\b.* → 2\b/,
  );
  match(renderDiff(between(CLEAN, "2.1.348", "2.1.349")), /limit concurrency.*\n\s+value: 20\b.* → 64\b/);
});

Deno.test("an agent whose frontmatter comes to be read is renamed, described and restricted", () => {
  const changes = changesOf(FLAWED, "2.1.160", "latest");
  for (const aspect of ["description", "tools"]) ok(changes.includes(`changed agent kit:builder: ${aspect}`), aspect);
  ok(changes.includes("renamed agent kit:builder: id"));
});

Deno.test("an agent's effective tools follow the release", () => {
  match(
    renderDiff(between(FLAWED, "2.1.216", "2.1.170")),
    /agent kit:review:sec-audit.*\n\s+tools: no longer includes Agent/,
  );
});

Deno.test("it says so when nothing changes", () => {
  strictEqual(
    renderDiff(between(FLAWED, "latest", `v${NEWEST}`)),
    `Safe: from ${NEWEST} to ${NEWEST} nothing changes for these files.`,
  );
});

Deno.test("each end is one release, in any spelling", () => {
  const { from, to, notes } = between(CLEAN, "installed", "last 1", { installed: () => "2.1.65 (Claude Code)" });
  deepStrictEqual([from, to, notes.length], ["2.1.64", NEWEST, 1]);
  throws(
    () => between(CLEAN, "last 3", "latest"),
    (error) => error instanceof UsageError && /matches 3 releases/.test(error.message),
  );
});

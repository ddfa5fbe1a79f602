import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { check, fails, memorySource, parseTarget, resolveAgents, scaffold } from "../../mod.ts";

const orchestrator = (options) => scaffold({ name: "kit", preset: "orchestrator", ...options });
const spawnList = ({ files }) =>
  resolveAgents(memorySource(files), parseTarget("latest"), { pluginDirs: ["/"] })[0].agents.find(({ id }) =>
    id === "kit:lead"
  ).tools[0];

Deno.test("the lead may spawn each role that is not denied, by its full id, and is no role itself", () => {
  const output = orchestrator({ deny: ["Agent(kit:review:s*)"] });
  strictEqual(spawnList(output), "Agent(kit:build:implementer, kit:research:investigator, kit:review:reviewer)");
  ok(!output.files["hooks/guard.json"].includes("kit:lead"));
  strictEqual(spawnList(orchestrator({ deny: ["Agent"] })), "Read");
});

Deno.test("the lead is lowered to the target, and what it cannot do there is said", () => {
  const [old, recent] = [">=2.0.77", ">=2.1.143"].map((target) => orchestrator({ target }));
  match(spawnList(old), /^Task\(/);
  match(old.notes.join("\n"), /On 2\.1\.9 to 2\.1\.118 the tools of `kit:lead` do not limit it/);
  deepStrictEqual([old, recent].map(({ files }) => JSON.parse(files["settings/project.json"]).agent), [
    "kit:lead",
    "kit:lead",
  ]);
  deepStrictEqual([old, recent].map(({ files }) => "settings.json" in files), [false, true]);
  for (const { files } of [old, recent]) strictEqual(fails(check(memorySource(files)).findings, true), false);
});

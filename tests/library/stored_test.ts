// released/stored.json holds what Muster 0.1.0 wrote: `init`, `apply` in each scope, and three calls to its guard.
// Never regenerate it. The large scripts are left out, and a baseline is in tests/lint/baseline_test.ts.
import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { check, memorySource, planSync } from "../../mod.ts";
import { readLog } from "../../runtime/guard/log_file.ts";
import { apply } from "../changes/apply/project.ts";
import { answerOf, installGuard, spawnOf } from "../guard/plugin.ts";
import STORED from "./released/stored.json" with { type: "json" };

const stored = () => Object.fromEntries(Object.entries(STORED).map(([name, text]) => [`/${name}`, text]));
const KIT = { plugin: "/shop/kit", configFolder: "/home/.claude" };
const SCOPES = ["project", "local", "user"];

function synced(files) {
  for (const { path, after } of planSync(memorySource(files), { dir: KIT.plugin }).plan.files) files[path] = after;
  return files;
}

Deno.test("a spec and lock of 0.1.0 sync, and still tell a hand edit from an outdated file", () => {
  const [{ handEdits, lockNotes, spec }] = planSync(memorySource(stored()), { dir: KIT.plugin }).plugins;
  deepStrictEqual([handEdits, lockNotes, spec.deny.at(-1)], [[], [], "Agent(Explore)"]);
  const edited = stored();
  edited["/shop/kit/hooks/guard.sh"] += "# ours\n";
  ok(planSync(memorySource(edited), { dir: KIT.plugin }).blocked);
  const { findings } = check(memorySource(synced(stored())), { dir: "/shop" });
  deepStrictEqual(findings.filter(({ severity }) => severity === "error"), []);
});

Deno.test("what 0.1.0 applied is removed to the byte, as it is or after another apply", () => {
  for (const again of [false, true]) {
    const files = again ? synced(stored()) : stored();
    if (again) {
      files["/shop/kit/delegation.md"] += "\nAsk first.\n";
      for (const scope of SCOPES) apply(files, { ...KIT, scope });
      for (const name of ["CLAUDE.md", "CLAUDE.local.md"]) match(files[`/shop/${name}`], /Ask first/);
    }
    for (const scope of SCOPES) deepStrictEqual(apply(files, { ...KIT, scope, remove: true }).notes, []);
    deepStrictEqual(Object.entries(files).filter(([name]) => !/^\/(shop\/kit|data)\//.test(name)), [
      ["/shop/.claude/settings.json", '{\n  "permissions": { "deny": ["Bash(rm *)"] }\n}\n'],
      ["/shop/CLAUDE.md", "# Shop\n\nUse tabs.\n"],
    ]);
  }
});

Deno.test("a block of 0.1.0 to which only symbols were added counts as edited", () => {
  for (const remove of [false, true]) {
    const files = synced(stored());
    const text = files["/shop/CLAUDE.md"] = files["/shop/CLAUDE.md"].replace("tests it.", "tests it. >= ❌");
    match(apply(files, { ...KIT, remove }).notes[0], /was edited/);
    strictEqual(files["/shop/CLAUDE.md"], text);
  }
});

Deno.test("the guard reads the log of 0.1.0, and stops the relay of a report that 0.1.0 recorded", {
  ignore: Deno.build.os === "windows",
}, () => {
  using guard = installGuard();
  const report = Array.from(
    { length: 40 },
    (_, i) => `Finding ${i}: the function number ${i * 7} in module m${i} drops an error that callers need.`,
  ).join("\n");
  // The record has the time at which it was written, so it must not expire.
  const env = { AGENT_RELAY_GUARD_TTL_SEC: String(Math.ceil(Date.now() / 1000)) };
  const relay = (session_id) =>
    answerOf(
      guard.run(spawnOf("kit:worker", { session_id, tool_input: { subagent_type: "kit:worker", prompt: report } }), {
        env,
      }),
    );
  for (const [name, text] of Object.entries(STORED).filter(([name]) => name.startsWith("data/"))) {
    const file = path.join(guard.state, "..", name.slice("data/".length));
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
  deepStrictEqual(readLog(guard.state).map(({ type, decision }) => `${type} ${decision}`), [
    "kit:worker pass",
    "Explore deny",
  ]);
  deepStrictEqual([relay("s1"), relay("another")], ["deny", "pass"]);
});

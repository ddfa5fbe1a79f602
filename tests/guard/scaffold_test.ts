import { deepStrictEqual, match, strictEqual } from "node:assert";
import { guardFiles, guardHooks, guardNotes } from "../../core/generate/derived/guard.ts";
import { setupWith } from "./plugin.ts";

Deno.test("exec form needs a named runtime and a target that has it throughout", () => {
  const rows = [["node", ">=2.1.139", true], ["node", ">=2.1.138", false], ["auto", ">=2.1.139", false]];
  for (const [runtime, target, exec] of rows) {
    strictEqual("args" in guardHooks(setupWith({ runtime, target })).PreToolUse[0].hooks[0], exec);
  }
});

Deno.test("a guard with nothing to refuse is not run for calls", () => {
  deepStrictEqual(Object.keys(guardHooks(setupWith({ deniedAgents: [], depth: 2, relay: "off" }))), ["SessionStart"]);
});

Deno.test("the events that collect reports are registered unless relay is off", () => {
  const events = (relay) => Object.keys(guardHooks(setupWith({ relay })));
  deepStrictEqual(events("off"), ["SessionStart", "PreToolUse"]);
  deepStrictEqual(events("log"), ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "SubagentStop"]);
});

Deno.test("notes name each floor of the relay checks, and only where they are on", () => {
  const notes = (relay) => guardNotes(setupWith({ target: ">=2.0.77", depth: 2, relay }));
  const [caller, report, folder, ask] = notes("enforce");
  match(caller, /2.1.63.*2.1.68 the guard cannot tell a subagent's calls/);
  match(report, /background agent's report/);
  match(folder, /to 2.1.77 a plugin has no data folder/);
  match(ask, /to 2.1.84 a repeated prompt is let through/);
  deepStrictEqual(notes("log"), [caller, report, folder]);
  deepStrictEqual(notes("off"), []);
});

Deno.test("notes name the releases on which the guard falls short", () => {
  deepStrictEqual(guardNotes(setupWith()), []);
  match(guardNotes(setupWith({ target: ">=2.0.59" })).join(), /^On 2.0.59 to 2.0.76 the rules/);
  match(guardNotes(setupWith({ runtime: "bun" })).join(), /^On 2.1.85 to 2.1.138 a hook cannot start bun/);
});

Deno.test("the script imports only the runtime's own modules", () => {
  const imports = guardFiles(setupWith())["hooks/guard.mjs"].matchAll(/ from "(.*)";/g);
  deepStrictEqual([...new Set([...imports].map(([, name]) => name))], ["node:fs"]);
});

import { deepStrictEqual } from "node:assert";
import { agent, hook, markdown, plugin } from "../../../core/lint/rules/_examples.ts";
import { found } from "../../support/findings.ts";

const severities = (rule, files, target = "2.1.358") =>
  found(files, { rule, target }).map((line) => line.split(" ")[0]);
const command = (...lines) =>
  plugin({ "agents/solo.md": agent("solo"), "commands/go.md": markdown("description: D", ...lines) });

Deno.test("a forked command needs the exact id, and one from a plugin that is not here is not checked", () => {
  const names = ["solo", "KIT:SOLO", "stranger", "kit:solo", "Explore", "other:solo"];
  deepStrictEqual(
    names.map((name) => severities("skill-agent-misses", command("context: fork", `agent: ${name}`))),
    [["error"], ["error"], ["warning"], [], [], []],
  );
});

Deno.test("a plugin's command forks from 2.1.101, and a project's before that", () => {
  const lines = ["context: fork", "agent: kit:solo"];
  deepStrictEqual(severities("skill-not-forked", command(...lines), "2.1.100"), ["error"]);
  deepStrictEqual(severities("skill-not-forked", command(...lines), "2.1.101"), []);
  deepStrictEqual(severities("skill-not-forked", { ".claude/commands/go.md": markdown(...lines) }, "2.1.100"), []);
});

Deno.test("an agent key without a fork is an error only when it names an agent", () => {
  deepStrictEqual(severities("skill-not-forked", command("agent: kit:solo")), ["error"]);
  deepStrictEqual(severities("skill-not-forked", command("agent: ask")), ["warning"]);
});

Deno.test("a skill is preloaded by its folder, its name or its full id, and so is a command", () => {
  const withEntry = (entry) =>
    plugin({
      "agents/a.md": agent("a", "skills:", `  - ${entry}`),
      "skills/dir/SKILL.md": markdown("name: renamed"),
      "commands/go.md": markdown("description: D"),
    });
  const entries = ["dir", "renamed", "kit:dir", "kit:go", "other:x", "Dir", "kit:nope"];
  deepStrictEqual(entries.filter((entry) => severities("skill-not-preloaded", withEntry(entry)).length > 0), [
    "Dir",
    "kit:nope",
  ]);
});

const FAULTY = markdown("description: D", "context: fork", "agent: solo");
const declaring = (keys, files) =>
  plugin({ ".claude-plugin/plugin.json": { name: "kit", ...keys }, "agents/solo.md": agent("solo"), ...files });

Deno.test("a folder that the manifest's skills names is checked, beside skills/", () => {
  const files = declaring({ skills: "./extra" }, { "extra/scan/SKILL.md": FAULTY, "skills/own/SKILL.md": FAULTY });
  deepStrictEqual(found(files, { rule: "skill-agent-misses" }), [
    "error skill-agent-misses extra/scan/SKILL.md:4",
    "error skill-agent-misses skills/own/SKILL.md:4",
  ]);
});

Deno.test("the manifest's commands replaces commands/, whose files then draw no error", () => {
  const files = declaring({ commands: "./new" }, { "commands/old.md": FAULTY, "new/go.md": FAULTY });
  deepStrictEqual(found(files).filter((line) => line.startsWith("error")), ["error skill-agent-misses new/go.md:4"]);
});

Deno.test("an agent's skills are looked up in the folders that the manifest names", () => {
  const files = declaring({ skills: "./extra" }, {
    "agents/a.md": agent("a", "skills: scan, scam"),
    "extra/scan/SKILL.md": markdown("description: D"),
  });
  deepStrictEqual(severities("skill-not-preloaded", files), ["warning"]);
});

const SERVER = { command: "db-server" };
const mcp = (files) => severities("mcp-name-misses", plugin({ ".mcp.json": { db: SERVER }, ...files }));
const withTools = (tools) => ({ "agents/a.md": agent("a", `tools: Read, ${tools}`) });

Deno.test("a plugin's server is found in .mcp.json, in the manifest and in a file that the manifest names", () => {
  const manifest = (mcpServers) => ({ ".claude-plugin/plugin.json": { name: "kit", mcpServers } });
  deepStrictEqual(mcp(withTools("mcp__db")), ["error"]);
  deepStrictEqual(mcp({ ...manifest({ "in.line": SERVER }), ...withTools("mcp__in_line__q") }), ["error"]);
  deepStrictEqual(
    mcp({ ...manifest("./m.json"), "m.json": { mcpServers: { x: SERVER } }, ...withTools("mcp__x__q") }),
    [
      "error",
    ],
  );
});

Deno.test("a bare server name is reported in matchers, permission rules and allowed-tools", () => {
  deepStrictEqual(mcp({ "hooks/hooks.json": { hooks: hook("PreToolUse", "true", "Bash|mcp__db__.*") } }), ["error"]);
  // A folder that is also a project gives its .mcp.json to that project, under the bare names.
  const denying = { ".claude/settings.json": { permissions: { deny: ["mcp__db__drop"] } } };
  deepStrictEqual(mcp({ ...denying, ".mcp.json": { mcpServers: { db: SERVER } } }), []);
  // A project's file needs the `mcpServers` key, which a plugin's may leave out.
  deepStrictEqual(mcp(denying), ["warning"]);
  deepStrictEqual(mcp({ "commands/go.md": markdown("allowed-tools: mcp__db__query") }), ["warning"]);
  const beside = {
    "kit/.claude-plugin/plugin.json": { name: "kit" },
    "kit/.mcp.json": { db: SERVER },
    ".claude/settings.json": { permissions: { deny: ["mcp__db__drop"] } },
  };
  deepStrictEqual(severities("mcp-name-misses", beside), ["warning"]);
  deepStrictEqual(severities("mcp-name-misses", { ...beside, ".mcp.json": { mcpServers: { db: SERVER } } }), []);
});

Deno.test("other people's servers, both spellings together and wide patterns are no misses", () => {
  for (const tools of ["mcp__github__search", "mcp__db__q, mcp__plugin_kit_db__q", "mcp__plugin_other_db__q"]) {
    deepStrictEqual(mcp(withTools(tools)), [], tools);
  }
  for (const matcher of ["mcp__.*", "mcp__plugin_kit_.*", "mcp__(plugin_kit_)?db__.*"]) {
    deepStrictEqual(mcp({ "hooks/hooks.json": { hooks: hook("PreToolUse", "true", matcher) } }), [], matcher);
  }
  deepStrictEqual(mcp(withTools("mcp__plugin_kit_bd__q")), ["warning"]);
});

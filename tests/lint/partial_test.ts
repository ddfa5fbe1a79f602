import { deepStrictEqual, ok } from "node:assert";
import { check, memorySource, RULES } from "../../mod.ts";

const json = JSON.stringify;
const MARK = { ".claude-plugin/.keep": "", ".git/HEAD": "" };
const manifest = (more) => ({ ".claude-plugin/plugin.json": json({ name: "kit", ...more }) });
const settings = (value) => ({ ".claude/settings.json": json(value) });
const hooks = (command, event = "Stop", matcher = undefined) => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: "command", command }] }] },
});
const markdown = (path, fields, body = "Do it.") => ({
  [path]: `---\nname: a\ndescription: Does it\n${fields}\n---\n${body}\n`,
});
const rulesOf = (files, options) => [...new Set(check(memorySource(files), options).findings.map(({ rule }) => rule))];

/** For each rule that can say that something is absent, files of which it says so. */
const ABSENT = [
  ["hook-script-missing", settings(hooks('sh "$CLAUDE_PROJECT_DIR/check.sh"'))],
  ["hooks-path-wrong", manifest({ hooks: "./more.json" })],
  ["agent-skipped", manifest({ agents: ["./roles/a.md"] })],
  ["plugin-path-wrong", manifest({ skills: ["./more"] })],
  ["skill-not-loaded", manifest({ commands: { a: { source: "./a.md" } } })],
  ["dependency-missing", manifest({ dependencies: ["base"] })],
  ["listing-lost", {
    ".claude-plugin/marketplace.json": json({
      name: "team",
      owner: { name: "Us" },
      plugins: [{ name: "a", source: "./a" }],
    }),
  }],
  ["agent-rule-misses", settings({ permissions: { deny: ["Agent(auditor)"] } })],
  ["main-agent-misses", settings({ agent: "auditor" })],
  ["agent-matcher-misses", settings(hooks("true", "SubagentStop", "auditor"))],
  ["output-style-unknown", settings({ outputStyle: "Terse" })],
  ["spawn-list-misses", markdown(".claude/agents/a.md", "tools: Agent(auditor)")],
  ["skill-not-preloaded", markdown(".claude/agents/a.md", "skills: [tidy]")],
  ["skill-agent-misses", markdown(".claude/skills/a/SKILL.md", "context: fork\nagent: auditor")],
  ["skill-file-missing", markdown(".claude/skills/a/SKILL.md", "", "See [the order](references/order.md).")],
  ["import-missing", { "CLAUDE.md": "@style.md\n" }],
  ["rule-paths-unmatched", { ".claude/rules/a.md": "---\npaths: [api/**]\n---\nTest.\n", "src/a.ts": "" }],
  ["server-cannot-start", {
    ...manifest(),
    ".mcp.json": json({ a: { command: "node", args: ["${CLAUDE_PLUGIN_ROOT}/server.js"] } }),
  }],
];

Deno.test("a partial check reports nothing for being absent, where a whole one does", () => {
  for (const [rule, files] of ABSENT) {
    deepStrictEqual([rule, rulesOf(files).includes(rule), rulesOf(files, { partial: true }).includes(rule)], [
      rule,
      true,
      false,
    ]);
  }
});

Deno.test("a partial check still reports what no other file could put right", () => {
  const cases = [
    ["hook-script-missing", settings(hooks('sh "${CLAUDE_PLUGIN_ROOT}/check.sh"'))],
    ["hook-path-relative", settings(hooks("sh scripts/check.sh"))],
    ["plugin-path-wrong", manifest({ skills: ["./more/*"] })],
    ["agent-rule-misses", settings({ permissions: { deny: ["Agent(explore)"] } })],
    ["user-config-undeclared", { ...manifest(), "hooks/hooks.json": json(hooks("echo ${user_config.token}")) }],
    ["rule-paths-unmatched", { ".claude/rules/a.md": "---\npaths: [./api/**]\n---\nTest.\n" }],
  ];
  for (const [rule, files] of cases) ok(rulesOf(files, { partial: true }).includes(rule), rule);
});

Deno.test("a partial check reads a plugin whose manifest is not there, and says nothing that the manifest would settle", () => {
  const files = {
    ...MARK,
    ".lsp.json": json({ go: { extensionToLanguage: { ".go": "go" } } }),
    ".mcp.json": json({ a: { command: "a", env: { A: "${user_config.token}" } } }),
  };
  deepStrictEqual(rulesOf(files, { partial: true }), ["lsp-server-skipped"]);
});

Deno.test("no file of a rule's good example has a finding of that rule when it is checked alone", () => {
  const found = RULES.filter(({ good }) => Object.keys(good).length > 1).flatMap(({ id, good }) =>
    Object.keys(good).filter((path) => {
      const files = {
        [path]: good[path],
        ".git/HEAD": "",
        ".claude/.keep": "",
        ...".claude-plugin/plugin.json" in good && MARK,
      };
      return rulesOf(files, { partial: true }).includes(id);
    }).map((path) => `${id}: ${path}`)
  );
  // That one holds wherever the agent is a subagent, whatever the settings that are not there make of it.
  deepStrictEqual(found, ["spawn-list-ignored: .claude/agents/lead.md"]);
});

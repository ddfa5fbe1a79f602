import { deepStrictEqual } from "node:assert";
import { agent, hook, MANIFEST, markdown, plugin, SETTINGS } from "../../../core/lint/rules/_examples.ts";
import { found } from "../../support/findings.ts";

Deno.test("frontmatter that a release cannot find is an error, whatever hides it", () => {
  for (
    const text of [
      `\n${agent("a")}`,
      `<!-- c -->\n${agent("a")}`,
      "---\nname: a\ndescription: D\n",
      "name: a\ndescription: D\n",
    ]
  ) {
    deepStrictEqual(found({ ".claude/agents/a.md": text }), ["error agent-skipped .claude/agents/a.md:1"], text);
    deepStrictEqual(found(plugin({ "agents/a.md": text })), ["error agent-hollowed agents/a.md:1"], text);
  }
});

Deno.test("notes beside project agents are no error, even when they show an agent", () => {
  const notes = `How to write one:\n\n${agent("example")}`;
  deepStrictEqual(found({ ".claude/agents/README.md": notes, ".claude/agents/tips.md": notes }), [
    "warning agent-skipped .claude/agents/tips.md:1",
  ]);
});

Deno.test("a colon in a description is lost on exactly the releases that do not repair it", () => {
  const text = markdown("name: a", "description: Use when: asked", "tools: Read");
  const lost = (text) =>
    found({ ".claude/agents/a.md": text }, { target: "<=2.1.358", rule: "agent-skipped", ranges: true });
  deepStrictEqual(lost(text), ["error agent-skipped .claude/agents/a.md:3 2.0.77-2.1.63 2.1.67-2.1.68"]);
  deepStrictEqual(lost(text.replaceAll("\n", "\r\n")), ["error agent-skipped .claude/agents/a.md:3 2.0.77-2.1.332"]);
});

Deno.test("what is only assumed for old releases is at most a warning", () => {
  const files = plugin({ "lib/a.md": agent("a"), "agents/a.md": { link: "../lib/a.md" } });
  deepStrictEqual(found(files, { target: "2.0.76", rule: "agent-skipped" }), ["warning agent-skipped agents/a.md:1"]);
  deepStrictEqual(found(files, { target: "2.0.77", rule: "agent-skipped" }), ["error agent-skipped agents/a.md:1"]);
});

Deno.test("a manifest's list is blamed for files that it misses or leaves out", () => {
  const files = {
    [MANIFEST]: { name: "kit", agents: ["./agents/a.md", "./gone.md"] },
    "agents/a.md": agent("a"),
    "agents/b.md": agent("b"),
  };
  deepStrictEqual(found(files), [`warning agent-skipped ${MANIFEST}:3`, `error agent-skipped ${MANIFEST}:5`]);
});

Deno.test("three dashes in a value are an error when they cost a field", () => {
  const files = (...lines) => plugin({ "agents/a.md": markdown("name: a", ...lines) });
  deepStrictEqual(found(files("description: one --- two", "tools: Read"), { rule: "agent-hollowed" }), [
    "error agent-hollowed agents/a.md:3",
  ]);
  deepStrictEqual(found(files("tools: Read", "description: one --- two")), ["warning agent-hollowed agents/a.md:4"]);
});

Deno.test("a name with a colon can collide with a folder", () => {
  deepStrictEqual(found(plugin({ "agents/d/x.md": agent("x"), "agents/y.md": agent("d:x") })), [
    "error duplicate-id agents/y.md:2",
  ]);
});

Deno.test("a deny rule is an error only when it plainly means an agent here", () => {
  const denying = (...deny) =>
    found(plugin({ "agents/review/sec.md": agent("sec"), [SETTINGS]: { permissions: { deny } } }));
  deepStrictEqual(denying("Agent(kit:sec)"), [`error agent-rule-misses ${SETTINGS}:4`]);
  deepStrictEqual(denying("Agent(explore)"), [`error agent-rule-misses ${SETTINGS}:4`]);
  deepStrictEqual(denying("Agent(my-own)"), [`warning agent-rule-misses ${SETTINGS}:4`]);
  deepStrictEqual(
    denying("Agent(other:sec)", "Agent(model:*)", "Agent(Explore)", "Agent(sec)", "Agent(kit:review:sec)"),
    [],
  );
});

Deno.test("a matcher is fine when any reading of it reaches the agent", () => {
  const matching = (matcher) =>
    found(
      plugin({ "agents/sec.md": agent("sec"), "hooks/hooks.json": { hooks: hook("SubagentStart", "true", matcher) } }),
      {
        rule: "agent-matcher-misses",
      },
    );
  for (const matcher of ["kit:sec", "sec$", "sec|kit:sec", "kit:.*", "*", "Explore|Plan", "^other:sec$"]) {
    deepStrictEqual(matching(matcher), [], matcher);
  }
  for (const matcher of ["sec", "^sec$", "^(sec|Plan)$"]) {
    deepStrictEqual(matching(matcher), ["error agent-matcher-misses hooks/hooks.json:5"], matcher);
  }
});

Deno.test("two copies of one agent are a warning, since nothing is lost", () => {
  deepStrictEqual(found({ ".claude/agents/a.md": agent("a"), ".claude/agents/b.md": agent("a") }), [
    "warning duplicate-id .claude/agents/b.md:2",
  ]);
});

Deno.test("a short name in Agent(...) is an error only in the main agent", () => {
  const files = plugin({ "agents/lead.md": agent("lead", "tools: Agent(sec)"), "agents/sec.md": agent("sec") });
  const rule = "spawn-list-misses";
  deepStrictEqual(found(files, { rule }), [`warning ${rule} agents/lead.md:4`]);
  deepStrictEqual(found({ ...files, [SETTINGS]: { agent: "kit:lead" } }, { rule }), [`error ${rule} agents/lead.md:4`]);
});

const GUARDED = agent("b", "hooks:", "  Stop: []");

Deno.test("agents in a copy of ~/.claude are checked as a user's, and its settings can name them", () => {
  const files = {
    "settings.json": { agent: "b", permissions: { deny: [] } },
    "CLAUDE.md": "Be brief.\n",
    "agents/a.md": markdown("name: a"),
    "agents/b.md": GUARDED,
  };
  deepStrictEqual(found(files), ["error agent-skipped agents/a.md:1"]);
});

Deno.test("agents beside managed settings are checked once, and need no trust", () => {
  const files = {
    "etc/managed-settings.json": { agent: "b" },
    "etc/.claude/agents/a.md": markdown("name: a"),
    "etc/.claude/agents/b.md": GUARDED,
  };
  deepStrictEqual(found(files), ["error agent-skipped etc/.claude/agents/a.md:1"]);
});

Deno.test("a stray file that a plugin loads as an agent is a warning", () => {
  for (const path of ["agents/README.md", "agents/references/checklist.md"]) {
    deepStrictEqual(found(plugin({ [path]: "# Notes\n" })), [`warning agent-undescribed ${path}:1`]);
  }
});

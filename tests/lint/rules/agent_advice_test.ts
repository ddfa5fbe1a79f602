import { deepStrictEqual, ok } from "node:assert";
import { hook, MANIFEST, plugin, SETTINGS } from "../../../core/lint/rules/_examples.ts";
import { check } from "../../../mod.ts";
import { found, sourceOf } from "../../support/findings.ts";

// Unlike the rules' examples, these agents have no `tools` list and no prompt that forbids delegating.
const text = (lines, prompt = "Work.") => `---\nname: a\ndescription: D\n${lines}\n---\n${prompt}\n`;
const inProject = (...args) => ({ ".claude/agents/a.md": text(...args) });
const inPlugin = (...args) => plugin({ "agents/a.md": text(...args) });
const described = (lines) => ({ ".claude/agents/a.md": `---\nname: a\n${lines}\n---\nWork.\n` });
const denying = (rule) => ({ [SETTINGS]: { permissions: { deny: [rule] } } });
const PLAIN = "model: haiku";
const HOOKS = hook("PreToolUse", "true", "Bash");
const OWN_HOOKS = `hooks: ${JSON.stringify(HOOKS)}`;
const SERVERS = { db: { type: "http", url: "https://db.example/mcp" } };
const listing = (...agents) => ({ ...inPlugin(PLAIN), [MANIFEST]: { name: "kit", agents } });

/** A rule, words of its advice, files that draw it, those files once the advice is followed, and a target. */
const ADVICE = [
  ["agent-skipped", "write a `description`", described(PLAIN), inProject(PLAIN)],
  [
    "agent-skipped",
    "double quotes",
    described("description: a\nb: c: d\nstray"),
    described('description: "a\\nstray"'),
  ],
  ["agent-skipped", "name each agent file", listing("./agents/a.md", "./*.md"), listing("./agents/a.md")],
  ["agent-undescribed", "give it frontmatter", plugin({ "agents/a.md": "Work.\n" }), inPlugin(PLAIN)],
  ["agent-hollowed", "very first line", plugin({ "agents/a.md": `\n${text(PLAIN)}` }), inPlugin(PLAIN)],
  [
    "agent-may-delegate",
    "add `Agent`",
    inProject("disallowedTools: Write"),
    inProject("disallowedTools: Write, Agent"),
  ],
  ["description-cut", "double quotes", described("description: Fixes #1"), described('description: "Fixes #1"')],
  [
    "description-cut",
    "in double quotes",
    described("description: >\n  a: b"),
    described('description: "a: b"'),
    "2.0.70",
  ],
  ["frontmatter-repaired", "double quotes", described("description: a: b"), described('description: "a: b"')],
  ["disallowed-tools-misfire", "`Edit(.env)`", inProject("disallowedTools: Write(.env)"), {
    ...inProject(PLAIN),
    ...denying("Edit(.env)"),
  }],
  [
    "disallowed-tools-misfire",
    "write `Bash`",
    inProject("disallowedTools: Bash(rm *)"),
    inProject("disallowedTools: Bash"),
  ],
  ["disallowed-tools-misfire", "in `tools`", inProject('disallowedTools: "*"'), inProject("tools: Read")],
  [
    "field-misspelled",
    "`tools: Read, Bash`",
    inProject("allowed-tools: Read, Bash(ls:*)"),
    inProject("tools: Read, Bash"),
  ],
  ["field-misspelled", "`disallowedTools`", inProject("disallowed-tools: Write"), inProject("disallowedTools: Write")],
  ["field-misspelled", "take it out", inPlugin("permission-mode: plan"), inPlugin(PLAIN)],
  [
    "field-needs-consent",
    "`acceptEdits`",
    inProject("permissionMode: bypassPermissions"),
    inProject("permissionMode: acceptEdits"),
  ],
  ["field-needs-consent", SETTINGS, inProject(OWN_HOOKS), { ...inProject(PLAIN), [SETTINGS]: { hooks: HOOKS } }],
  ["field-unsupported", "in `tools`", inPlugin("disallowedTools: Write"), inPlugin("tools: Read"), "2.1.77"],
  [
    "field-unsupported",
    "write `default`",
    inProject("permissionMode: manual"),
    inProject("permissionMode: default"),
    "2.1.199",
  ],
  ["field-value-unknown", "`sonnet`", inProject("model: sonet"), inProject("model: sonnet")],
  [
    "memory-grants-writes",
    "list `Write` and `Edit`",
    inProject("tools: Read\nmemory: user"),
    inProject("tools: Read, Write, Edit\nmemory: user"),
  ],
  ["plugin-field-ignored", "hooks/hooks.json", inPlugin(OWN_HOOKS), {
    ...inPlugin(PLAIN),
    "hooks/hooks.json": { hooks: HOOKS },
  }],
  ["plugin-field-ignored", ".mcp.json", inPlugin(`mcpServers: [${JSON.stringify(SERVERS)}]`), {
    ...inPlugin(PLAIN),
    ".mcp.json": { mcpServers: SERVERS },
  }],
  ["spawn-list-ignored", "plain `Agent`", inProject("tools: Agent(Plan)"), {
    ...inProject("tools: Agent"),
    ...denying("Agent(Explore)"),
  }],
  ["spawn-list-ignored", "`agent` setting", inProject("tools: Agent(Plan)"), {
    ...inProject("tools: Agent(Plan)"),
    [SETTINGS]: { agent: "a" },
  }],
  ["tool-pattern-ignored", "write `Bash`", inProject("tools: Bash(ls:*)"), inProject("tools: Bash")],
  ["tool-unknown", "write `Write`", inProject("disallowedTools: write"), inProject("disallowedTools: Write")],
  ["tool-unknown", "take it out", inProject("tools: Read, AskUserQuestions"), inProject("tools: Read")],
  ["tool-unknown", "leave the key out", inProject("tools: codebase"), inProject(PLAIN)],
  [
    "tool-withheld",
    "take `Glob` out",
    inProject("tools: Glob, Bash", "Use `Glob`."),
    inProject("tools: Bash", "Use `Glob`."),
  ],
  ["tool-withheld", "`agent` setting", inProject("tools: AskUserQuestion"), {
    ...inProject("tools: AskUserQuestion"),
    [SETTINGS]: { agent: "a" },
  }],
  ["tools-empty", "leave the key out", inProject("tools:"), inProject(PLAIN)],
  ["tools-misread", "plain text", inProject("tools: [Read, Grep]"), inProject("tools: Read, Grep"), "2.0.70"],
];

for (const [rule, words, before, after, target = "2.1.358"] of ADVICE) {
  Deno.test(`following "${words}" clears ${rule} and brings no other finding`, () => {
    const { findings } = check(sourceOf(before), { target });
    const own = findings.filter((finding) => finding.rule === rule);
    ok(own.some(({ help }) => help.includes(words)), JSON.stringify(findings));
    const earlier = found(before, { target }).filter((line) => !line.includes(` ${rule} `));
    deepStrictEqual(found(after, { target }).filter((line) => !earlier.includes(line)), []);
  });
}

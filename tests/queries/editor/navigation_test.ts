import { deepStrictEqual } from "node:assert";
import { liveCheck } from "../../../core/lint/live.ts";
import { referencesAt } from "../../../core/queries/editor/mod.ts";
import { overlay } from "../../../core/source/overlay.ts";
import { sourceOf } from "../../support/findings.ts";
import { agent, definitions, KIT, references } from "./support.ts";

const [SETTINGS, HOOKS, MANIFEST] = [".claude/settings.json", "kit/hooks/hooks.json", "kit/.claude-plugin/plugin.json"];
const [SKILL, SPEC, TESTS] = ["kit/skills/new/SKILL.md", "kit/muster.yaml", "kit/muster.test.yaml"];
const [SECURITY, TIDY, DB] = ["kit/agents/review/sec.md security", "kit/skills/tidy/SKILL.md", "kit/.mcp.json db"];
const hook = (event, matcher, command = "true") => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: "command", command }] }] },
});

const FILES = {
  ...KIT,
  "kit/hooks/run.sh": "#!/bin/sh\n",
  "kit/my scripts/check.py": "pass\n",
  "kit/skills/new/references/order.md": "Newest first.\n",
  ".claude/status.sh": "#!/bin/sh\n",
  "other/.claude-plugin/plugin.json": { name: "other" },
  "other/agents/lead.md": agent(),
  "other/agents/review/sec.md": agent("name: security"),
};

const DEFINITIONS = [
  [SETTINGS, { permissions: { deny: ["Agent(kit:review:secu‸rity)"] } }, SECURITY],
  [SETTINGS, { permissions: { deny: ["Agent(secu‸rity)"] } }],
  [SETTINGS, { permissions: { allow: ["Skill(kit:ti‸dy *)"] } }, TIDY],
  [SETTINGS, { permissions: { allow: ["mcp__plugin_kit_db__qu‸ery"] } }, DB],
  [SETTINGS, { permissions: { allow: ["mcp__d‸b__query"] } }],
  [SETTINGS, { deniedMcpServers: [{ serverName: "plugin:kit:d‸b" }] }, DB],
  [SETTINGS, { statusLine: { command: '"$CLAUDE_PROJECT_DIR"/.claude/sta‸tus.sh' } }, ".claude/status.sh"],
  [SETTINGS, { subagentStatusLine: { command: "sh .claude/sta‸tus.sh" } }, ".claude/status.sh"],
  [SETTINGS, '{ "agent": "kit:le‸ad", ', "kit/agents/lead.md"],
  ["other/settings.json", { agent: "le‸ad" }, "other/agents/lead.md"],
  [HOOKS, hook("SubagentStop", "^kit:review:(api|secu‸rity)$"), SECURITY],
  [
    HOOKS,
    hook("Stop", "", 'sh "${CLAUDE_PLUGIN_ROOT}/hooks/run.sh" "${CLAUDE_PLUGIN_ROOT}/my scripts/che‸ck.py"'),
    "kit/my scripts/check.py",
  ],
  [HOOKS, hook("Stop", "", "sh hooks/r‸un.sh")],
  [MANIFEST, { name: "kit", agents: ["./agents/le‸ad.md"] }, "kit/agents/lead.md"],
  [".claude-plugin/marketplace.json", { plugins: [{ name: "kit", source: "./k‸it" }] }, MANIFEST],
  [
    ".claude-plugin/marketplace.json",
    { plugins: [{ name: "kit", source: "./kit", skills: ["./skills/ti‸dy"] }] },
    TIDY,
  ],
  ["kit/.mcp.json", { db: { command: "sh", args: ["${CLAUDE_PLUGIN_ROOT}/hooks/r‸un.sh"] } }, "kit/hooks/run.sh"],
  ["kit/.lsp.json", { go: { command: "${CLAUDE_PLUGIN_ROOT}/hooks/r‸un.sh" } }, "kit/hooks/run.sh"],
  ["kit/agents/new.md", agent("skills: ti‸dy"), TIDY],
  ["kit/agents/new.md", agent("tools: Agent(Explore, kit:le‸ad)"), "kit/agents/lead.md"],
  [SKILL, "---\ncontext: fork\nagent: kit:review:security‸\n---\n", SECURITY],
  [SKILL, 'Use subagent_type="Kit:Review:Secu‸rity".', SECURITY],
  [SKILL, "See [the guide](references/or‸der.md#top).", "kit/skills/new/references/order.md"],
  [SKILL, "Run `${CLAUDE_SKILL_DIR}/references/or‸der.md`.", "kit/skills/new/references/order.md"],
  ["CLAUDE.md", "日本語 😀 Run /kit:ti‸dy, then stop.", TIDY],
  ["CLAUDE.md", "Ask @agent-kit:le‸ad.", "kit/agents/lead.md"],
  ["kit/hooks/run.sh", 'printf "Ask:\\nkit:le‸ad"', "kit/agents/lead.md"],
  ["CLAUDE.md", "Take the le‸ad."],
  [SPEC, "name: kit\nmain: kit:le‸ad\n", "kit/agents/lead.md"],
  [SPEC, "name: kit\ndeny:\n  - Agent(kit:review:‸*)\n", SECURITY],
  [SPEC, "name: kit\nmcp:\n  db: { command: a }\ndeny:\n  - mcp__plugin_kit_d‸b\n", `${SPEC} db`],
  [TESTS, "tests:\n  - as: kit:le‸ad\n", "kit/agents/lead.md"],
];

Deno.test("a name leads to what the model makes of it, in every kind of file and however the file is saved", () => {
  for (const [path, body, ...expected] of DEFINITIONS) {
    const text = typeof body === "string" ? body : JSON.stringify(body, null, 2);
    for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
      deepStrictEqual(definitions({ ...FILES, [path]: saved }), expected, saved);
    }
  }
});

Deno.test("the references of an agent leave out its namesakes and longer ids", () => {
  const files = {
    ...FILES,
    "kit/agents/review/sec.md": agent("name: secu‸rity"),
    [SETTINGS]: { permissions: { deny: ["Agent(kit:review:security)", "Agent(other:review:security)"] } },
    [SPEC]: 'name: kit\nmcp:\n  db:\n    command: a\n    agents:\n      - "kit:*"\n',
    "other/settings.json": { agent: "security" },
    "kit/settings.json": { agent: "security" },
    "docs/guide.md": "kit:review:security-2, my-kit:review:security, security, kit:review:security.\n",
    "kit/README.md": "[It](agents/review/sec.md)\n",
  };
  deepStrictEqual(references(files), [
    `${SETTINGS} kit:review:security`,
    "docs/guide.md kit:review:security",
    "kit/README.md agents/review/sec.md",
    SECURITY,
    `${SPEC} kit:*`,
    "kit/settings.json security",
  ]);
});

Deno.test("a project's agent is not referred to from another project", () => {
  const project = (folder, name) => ({
    [`${folder}/.claude/agents/a.md`]: agent(`name: ${name}`),
    [`${folder}/.claude/settings.json`]: { agent: "helper" },
  });
  deepStrictEqual(references({ ...project("a", "hel‸per"), ...project("b", "helper") }), [
    "a/.claude/agents/a.md helper",
    "a/.claude/settings.json helper",
  ]);
});

Deno.test("skills, servers and scripts have references too", () => {
  const files = {
    ...FILES,
    "kit/agents/new.md": agent("skills: [tidy]", "tools: mcp__plugin_kit_db__query, mcp__plugin_kit_db2"),
    [HOOKS]: hook("PreToolUse", "mcp__plugin_kit_db__.*", "${CLAUDE_PLUGIN_ROOT}/hooks/run.sh"),
    "CLAUDE.md": "Run /kit:tidy.\n",
  };
  deepStrictEqual(references({ ...files, [TIDY]: "‸---\ndescription: Tidies.\n---\n" }), [
    "CLAUDE.md kit:tidy",
    "kit/agents/new.md tidy",
    TIDY,
  ]);
  deepStrictEqual(references({ ...files, "kit/.mcp.json": { "d‸b": { command: "a" }, "db2": { command: "a" } } }), [
    DB,
    "kit/agents/new.md mcp__plugin_kit_db__query",
    `${HOOKS} mcp__plugin_kit_db__.*`,
  ]);
  deepStrictEqual(references({ ...files, "kit/hooks/run.sh": "exit‸ 0\n" }), [
    `${HOOKS} hooks/run.sh`,
    "kit/hooks/run.sh",
  ]);
});

Deno.test("a name that JSON escapes is found", () => {
  const files = { ...FILES, "kit/agents/é.md": `‸${agent()}`, [SETTINGS]: '{ "agent": "kit:\\u00e9" }' };
  deepStrictEqual(references(files), [`${SETTINGS} kit:\\u00e9`, "kit/agents/é.md"]);
});

Deno.test("answers follow the edits to an open workspace", () => {
  const texts = new Map([["/CLAUDE.md", "Ask kit:lead.\n"]]);
  const files = sourceOf(KIT);
  const now = () => overlay(files, texts);
  const live = liveCheck({
    stat: (path) => now().stat(path),
    list: (path) => now().list(path),
    read: (path) => now().read(path),
  });
  function afterWriting(path, text) {
    texts.set(path, text);
    live.changed(path);
    const run = live.run();
    return referencesAt(run, run.workspace.root.at("CLAUDE.md"), 6).map(({ file }) => file.path);
  }
  deepStrictEqual(afterWriting("/a.md", ""), ["/CLAUDE.md", "/kit/agents/lead.md"]);
  deepStrictEqual(afterWriting("/docs/b.md", "kit:lead"), ["/CLAUDE.md", "/docs/b.md", "/kit/agents/lead.md"]);
  deepStrictEqual(afterWriting("/kit/agents/lead.md", agent("name: boss")), []);
  deepStrictEqual(afterWriting("/kit/agents/new.md", agent("name: lead")), [
    "/CLAUDE.md",
    "/docs/b.md",
    "/kit/agents/new.md",
  ]);
});

Deno.test("a script is found by a path with backslashes, escapes or quoted spaces", () => {
  for (
    const command of [
      String.raw`& \"$env:CLAUDE_PROJECT_DIR\\my tools\\é‸.ps1\"`,
      String.raw`pwsh \"$CLAUDE_PROJECT_DIR/my tools/\u00e9‸.ps1\"`,
      String.raw`pwsh \"my tools/é‸.ps1\"`,
      String.raw`pwsh 'my tools\\é‸.ps1' -x`,
    ]
  ) {
    const settings = `{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "${command}" }] }] } }`;
    deepStrictEqual(
      definitions({ ".claude/settings.json": settings, "my tools/é.ps1": "" }),
      ["my tools/é.ps1"],
      command,
    );
  }
});

import { deepStrictEqual, ok, strictEqual } from "node:assert";
import { agent, completed, CURSOR, KIT, labels } from "./support.ts";

const [AGENT, OWN, SKILL] = ["kit/agents/new.md", ".claude/agents/new.md", "kit/skills/new/SKILL.md"];
const [SETTINGS, HOOKS, MANIFEST] = [".claude/settings.json", "kit/hooks/hooks.json", "kit/.claude-plugin/plugin.json"];
const [MARKET, SPEC, TESTS] = [".claude-plugin/marketplace.json", "kit/muster.yaml", "kit/muster.test.yaml"];
const front = (text) => `---\n${text}\n---\nBody.\n`;

// A file, its text, names that are offered, and names that are not.
const OFFERS = [
  [AGENT, front("name: a\n‸"), "tools model effort", "name hooks permissionMode"],
  [OWN, front("name: a\nper‸\ndescription: Use when: asked"), "permissionMode hooks", "description"],
  [OWN, "---\nname: a\n‸", "tools", "name"],
  [AGENT, front("model: ‸"), "sonnet inherit", "tools"],
  [AGENT, front("tools: Read, ‸"), "Grep Agent mcp__plugin_kit_db", "Task LS PowerShell TeamCreate"],
  [AGENT, front("tools: [Read, Gr‸"), "Grep", "model"],
  [AGENT, front("tools:\n  - Read\n  - ‸\nmodel: opus"), "Grep", "model"],
  [AGENT, front("tools: Read, Agent(Explore, kit:‸"), "kit:review:security Plan", "Read fork"],
  [AGENT, front("skills:\n  - ti‸"), "kit:tidy", "kit:lead"],
  [OWN, front("hooks:\n  Pre‸"), "PreToolUse", "tools"],
  [OWN, front("hooks:\n  Stop:\n    - ‸"), "hooks", "matcher"],
  [OWN, front("hooks:\n  Stop:\n    - hooks:\n        - type: http\n          ‸"), "url", "command type"],
  [OWN, front("mcpServers:\n  - ‸"), "plugin:kit:db", "tools"],
  [SKILL, front("‸"), "allowed-tools context", "background paths tools"],
  [SKILL, front("context: fork\n‸"), "background agent", "context"],
  [SKILL, front("context: fork\nagent: ‸"), "kit:lead Explore", "kit:tidy"],
  [SKILL, front("allowed-tools: Bash(git *) Skill(‸"), "kit:tidy", "Read"],
  [SKILL, '---\n---\nUse subagent_type: "‸', "kit:lead", "kit:tidy"],
  [SKILL, "Then ask `kit:‸`.", "kit:lead kit:tidy", "Explore"],
  ["kit/commands/go.md", front("‸"), "argument-hint", "hooks paths"],
  [".claude/rules/api.md", front("‸"), "paths", "name"],
  [".claude/output-styles/terse.md", front("‸"), "keep-coding-instructions", "force-for-plugin"],
  [SETTINGS, '{ "model": "opus", ‸', "permissions env", "model allowManagedHooksOnly autoMode diffTool"],
  ["managed/managed-settings.json", '{ "‸" }', "allowManagedHooksOnly", "diffTool"],
  [SETTINGS, '{ "sandbox": { "network": { "‸\n} } }', "allowedDomains", "strictAllowlist sandbox"],
  [SETTINGS, '{ "‸"\n "permissions": { "allow": [], "deny": [] }, "env": {} }', "model", "env permissions"],
  [SETTINGS, '{ "permissions": { "defaultMode": ‸ } }', "plan acceptEdits", "allow"],
  [SETTINGS, '{ "permissions": { "deny": ["Read(.env)", "‸', "Bash mcp__plugin_kit_db", "deny"],
  [SETTINGS, '{ "permissions": { "deny": ["Agent(‸)"] } }', "kit:lead", "Bash"],
  [SETTINGS, '{ "agent": "‸" }', "kit:lead", "Bash"],
  [SETTINGS, '{ "outputStyle": "‸" }', "Explanatory", "Bash"],
  [SETTINGS, '{ "verbose": ‸ }', "true false", "Bash"],
  [SETTINGS, '{ "skillOverrides": { "‸" } }', "kit:tidy", "model"],
  [HOOKS, '{ "hooks": { "‸', "SessionStart", "hooks"],
  [HOOKS, '{ "hooks": { "PreToolUse": [{ "matcher": "Edit|‸" }] } }', "Write mcp__plugin_kit_db__.*", "kit:lead"],
  [HOOKS, '{ "hooks": { "SubagentStop": [{ "matcher": "^‸$" }] } }', "kit:lead", "Write"],
  [HOOKS, '{ "hooks": { "SessionStart": [{ "matcher": "‸" }] } }', "startup", "Write"],
  [HOOKS, '{ "hooks": { "SessionStart": [{ "hooks": [{ "type": "‸" }] }] } }', "command", "prompt http"],
  [HOOKS, '{ "hooks": { "Stop": [{ "hooks": [{ ‸ "type": "prompt" }] }] } }', "prompt model", "command if"],
  [MANIFEST, '{ "name": "kit", "‸" }', "version userConfig", "name source strict"],
  [MANIFEST, '{ "name": "kit", "userConfig": { "a": { "type": "‸" } } }', "directory", "title"],
  [MARKET, "{ ‸ }", "owner plugins", "source"],
  [MARKET, '{ "plugins": [{ "‸" }] }', "source strict category", "owner"],
  [MARKET, '{ "plugins": [{ "source": { "source": "github", "‸" } }] }', "repo ref", "url"],
  ["kit/.mcp.json", '{ "mcpServers": { "a": { "type": "http", "‸" } } }', "url headers", "command"],
  [".mcp.json", '{ "mcpServers": { "a": { "type": "‸" } } }', "stdio http", "url"],
  ["kit/.lsp.json", '{ "go": { "‸" } }', "extensionToLanguage", "url"],
  [SPEC, "name: kit\nli‸", "limits deny", "name"],
  [SPEC, "name: kit\nguard:\n  ru‸\n  relay: log", "runtime", "relay limits"],
  [SPEC, "name: kit\nplatforms: [linux, ‸]", "windows", "limits"],
  [SPEC, "name: kit\ndeny:\n  - Agent(‸", "kit:lead", "Bash"],
  [SPEC, "name: kit\nmanaged:\n  ‸", "allowManagedHooksOnly", "limits"],
  [SPEC, "name: kit\nsettings:\n  ‸", "model", "allowManagedHooksOnly"],
  [SPEC, "name: kit\nmcp:\n  db:\n    command: a\n    ‸", "agents args", "url"],
  [SPEC, "name: kit\nmcp:\n  db:\n    agents: [‸]", "main kit:lead", "url"],
  [SPEC, "name: kit\nrules:\n  ‸", "tool-unknown", "off"],
  [SPEC, "name: kit\nrules:\n  tool-unknown: ‸", "off", "tool-unknown"],
  [TESTS, "tests:\n  - name: a\n    ‸", "as mode deny", "name"],
  [TESTS, "tests:\n  - as: ‸", "kit:lead", "deny"],
];

for (
  const [saved, save] of [["", (text) => text], [
    " with CRLF and a byte order mark",
    (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  ]]
) {
  Deno.test(`completion offers what each place takes in half-typed files${saved}`, () => {
    const wrong = OFFERS.flatMap(([path, text, wanted, unwanted]) => {
      const offered = labels({ ...KIT, [path]: save(text) });
      const faults = [
        ...wanted.split(" ").filter((name) => !offered.includes(name)).map((name) => `lacks ${name}`),
        ...unwanted.split(" ").filter((name) => offered.includes(name)).map((name) => `has ${name}`),
      ];
      return faults.length > 0 ? [`${path} ${JSON.stringify(text)} ${faults}`] : [];
    });
    deepStrictEqual(wrong, []);
  });
}

Deno.test("completion offers nothing in prose, comments and values that name nothing", () => {
  for (
    const [path, text] of [
      [AGENT, agent() + "Some ‸"],
      [AGENT, front("description: Use ‸")],
      [AGENT, front("description: |\n  too‸")],
      [AGENT, front("# too‸")],
      [AGENT, front("name: a\nmodel:‸")],
      [AGENT, front("description: Use when:‸")],
      [AGENT, "---\nname: a\n‸---\n"],
      [SETTINGS, '{ "env": { "‸" } }'],
      [SETTINGS, '{ "verbose": "‸" }'],
      [SETTINGS, '{ "permissions": { "deny": ["Bash(git ‸)"] } }'],
    ]
  ) deepStrictEqual(labels({ ...KIT, [path]: text }), [], text);
});

Deno.test("completion offers only what works on every release of the target", () => {
  for (
    const [path, text, name, without, having] of [
      [AGENT, front("‸"), "omitClaudeMd", ">=2.1.270", ">=2.1.271"],
      [AGENT, front("‸"), "disallowedTools", "2.1.77", "2.1.78"],
      [OWN, front("permissionMode: ‸"), "manual", "2.1.199", "2.1.200"],
      [OWN, front("model: ‸"), "fable", "2.1.73", "2.1.358"],
      [AGENT, front("tools: ‸"), "Monitor", "2.1.97", "2.1.98"],
      [AGENT, front("tools: ‸"), "TeamCreate", ">=2.1.100", "2.1.100"],
      [AGENT, front("tools: ‸"), "mcp__plugin_kit_db", "2.1.162", "2.1.163"],
      [AGENT, front("tools: Agent(‸)"), "claude", "2.1.138", "2.1.139"],
      [SETTINGS, '{ "‸" }', "keybindingFlavor", "2.1.200", "2.1.358"],
      [HOOKS, '{ "hooks": { "‸" } }', "PostToolBatch", "2.1.117", "2.1.118"],
      [HOOKS, '{ "hooks": { "Stop": [{ "hooks": [{ "‸" }] }] } }', "args", "2.1.138", "2.1.139"],
      ["kit/.lsp.json", '{ "go": { "‸" } }', "restartOnCrash", "2.1.204", "2.1.205"],
    ]
  ) {
    const has = (target) => labels({ ...KIT, [path]: text }, { target }).includes(name);
    deepStrictEqual([has(without), has(having)], [false, true], name);
  }
});

Deno.test("completion takes the releases and platforms from the file's own muster.yaml", () => {
  const tools = (spec) => labels({ ...KIT, [SPEC]: spec, [AGENT]: front("tools: ‸") }, { target: undefined });
  ok(tools("target: 2.1.358\nplatforms: [linux, windows]").includes("PowerShell"));
  ok(!tools("target: 2.1.358").includes("PowerShell"));
  ok(!tools("target: 2.1.90").includes("Monitor"));
});

Deno.test("an accepted completion replaces the word at the cursor, and adds the quotes and colon that are missing", () => {
  for (
    const [path, text, label, expected] of [
      [AGENT, front("description: 日本語 😀\nmo‸"), "model", front("description: 日本語 😀\nmodel: ")],
      [AGENT, front("mo‸dle: opus"), "model", front("model: opus")],
      [AGENT, front("tools: Read, G‸r, Edit"), "Grep", front("tools: Read, Grep, Edit")],
      [AGENT, front("tools: Agent(kit:re‸)"), "kit:review:security", front("tools: Agent(kit:review:security)")],
      [SETTINGS, "{ mo‸ }", "model", '{ "model":  }'],
      [SETTINGS, '{ "mo‸" }', "model", '{ "model":  }'],
      [SETTINGS, '{ "mo‸ }', "model", '{ "model":  }'],
      [SETTINGS, '\uFEFF{\r\n"m‸x": 1 }', "model", '\uFEFF{\r\n"model": 1 }'],
      [SETTINGS, '{ "model": ‸ }', "opus", '{ "model": "opus" }'],
      [SETTINGS, '{ "model": "o‸,\n"env": {} }', "opus", '{ "model": "opus",\n"env": {} }'],
      [SETTINGS, '{ "verbose": t‸ }', "true", '{ "verbose": true }'],
      [SPEC, "name: kit\nguard:\n  relay: ‸", "off", "name: kit\nguard:\n  relay: off"],
    ]
  ) strictEqual(completed({ ...KIT, [path]: text }, label), expected, text.replace(CURSOR, "|"));
});

Deno.test("completion leaves out the agents of another project", () => {
  const offered = labels({
    "a/.claude/agents/one.md": agent("name: one"),
    "b/.claude/agents/two.md": agent("name: two"),
    "a/.claude/settings.json": '{ "agent": "‸" }',
  });
  deepStrictEqual([offered.includes("one"), offered.includes("two")], [true, false]);
});

Deno.test("a tool of the main conversation is offered to an agent only if it runs that", () => {
  const offers = (line, settings = {}) =>
    labels({ ".claude/settings.json": settings, ".claude/agents/a.md": agent("name: a", line) })
      .filter((label) => ["AskUserQuestion", "Read"].includes(label));
  deepStrictEqual(offers("tools: ‸"), ["Read"]);
  deepStrictEqual(offers("tools: ‸", { agent: "a" }), ["AskUserQuestion", "Read"]);
});

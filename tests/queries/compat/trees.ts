const json = (value) => JSON.stringify(value, null, 2);
const run = (command) => [{ type: "command", command }];

export const agent = (name, description = "Reviews code", more = "") =>
  `---\nname: ${json(name)}\ndescription: ${json(description)}\n${more}---\nReview.\n`;

export const CLEAN = {
  ".claude-plugin/plugin.json": json({ name: "kit" }),
  "agents/a.md": agent("a", "Reads", "tools: Read\n"),
};

/** A plugin and a project in which much depends on the release. */
export const FLAWED = {
  ".claude-plugin/plugin.json": json({ name: "kit", engines: { "claude-code": ">=2.1.200" } }),
  "agents/review/sec.md": agent("sec-audit", "Finds holes", "tools: Read, Grep, Agent\nmodel: opus\n"),
  "agents/marked.md": `\uFEFF${agent("builder", "Builds things", "tools: Read\n")}`,
  "hooks/hooks.json": json({
    hooks: {
      SubagentStop: [{ matcher: "sec-audit", hooks: run("echo audited") }],
      PostToolUse: [{ matcher: "Edit, Write", hooks: run("echo edited") }],
      MessageDisplay: [{ hooks: run("echo shown") }],
    },
  }),
  ".claude/settings.json": json({
    permissions: { deny: ["Agent(Explore)", "Read(./.env)"] },
    env: { CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: "2" },
  }),
};

export const HOSTILE_TEXT = "</script><img src=x onerror=document.title='hit'>|[a](b)\n\u001b[31m{{data}}$&";

/** Markup in a plugin's name, an agent's name and description, and a matcher. */
export const HOSTILE = {
  ".claude-plugin/plugin.json": json({ name: "kit" }),
  "odd/.claude-plugin/plugin.json": json({ name: "<b>kit|</b>", author: "A team" }),
  "agents/a.md": `\uFEFF${agent(HOSTILE_TEXT, HOSTILE_TEXT)}`,
  "hooks/hooks.json": json({ hooks: { MessageDisplay: [{ matcher: HOSTILE_TEXT, hooks: run("true") }] } }),
};

/** Many plugins, of which every tenth has a manifest that older releases drop. */
export const manyPlugins = (amount) =>
  Object.fromEntries(
    Array.from({ length: amount }, (_, n) => [
      [`p${n}/.claude-plugin/plugin.json`, json({ name: `p${n}`, ...n % 10 === 0 && { author: "A team" } })],
      [`p${n}/agents/a.md`, agent(`worker-${n}`, "Works", "tools: Read\n")],
    ]).flat(),
  );

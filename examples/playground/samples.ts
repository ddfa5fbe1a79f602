// What a file of each kind holds until something is pasted. Most have a fault, so that there is something to see.
const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export const SAMPLES = {
  agent: `---
name: reviewer
description: Reviews a change for bugs.
tools: [
  Read,
  Grep,
]
model: sonnet
---

You review one change.
`,
  skill: `---
name: tidy
description: Tidies the imports of a file.
allowed_tools: Read, Edit
---

# Tidy

Sort the imports of $ARGUMENTS.
`,
  command: `---
description: Reviews a pull request.
argument-hint: "[number]"
---

Review pull request $1.
`,
  style: `---
name: Terse
description: Short answers.
keep-coding-instructions: true
---

Answer in as few words as you can.
`,
  rule: `---
paths:
  - ./src/**/*.ts
---

Every exported function has a test.
`,
  instructions: "# This project\n\nRun the tests before you commit.\n",
  settings: json({
    permissions: { deny: ["Write(.env)", "Bash(git push --force*)"] },
    env: { CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: "1" },
  }),
  manifest: json({ name: "my-plugin", version: "1.0.0", author: "Platform team" }),
  marketplace: json({
    name: "team",
    owner: { name: "Platform team" },
    plugins: [{ name: "my-plugin", source: "./my-plugin" }],
  }),
  hooks: json({
    hooks: {
      PostToolUse: [{
        matcher: "Edit, Write",
        hooks: [{ type: "command", command: "sh ${CLAUDE_PLUGIN_ROOT}/hooks/format.sh" }],
      }],
    },
  }),
  mcp: json({ mcpServers: { notes: { command: "npx notes-server" } } }),
  lsp: json({ go: { command: "gopls", extensionToLanguage: { ".go": "go" } } }),
  spec: 'format: 1\nname: my-plugin\ntarget: ">=2.1.85"\n',
  tests: "format: 1\ntests:\n  - deny:\n      - Read(.env)\n      - Bash(git push origin main --force)\n",
  other: "",
};

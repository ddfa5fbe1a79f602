/** A kind of file that can be pasted. */
export interface Kind {
  readonly label: string;
  readonly path: string;
  /** The other files that it needs to be what it is. */
  readonly beside?: Readonly<Record<string, string>>;
  readonly sample: string;
}

const AGENT = `---
name: reviewer
description: Reviews a change for bugs.
tools: [
  Read,
  Grep,
]
model: sonnet
---

You review one change.
`;

const SETTINGS = `{
  "permissions": { "deny": ["Write(.env)", "Agent(Explore)"] },
  "env": { "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH": "1" }
}
`;

/** What the page offers. */
export const KINDS: readonly Kind[] = [
  {
    label: "a plugin's agent",
    path: "agents/agent.md",
    beside: { ".claude-plugin/plugin.json": '{ "name": "kit" }' },
    sample: AGENT,
  },
  { label: "a project's agent", path: ".claude/agents/agent.md", sample: AGENT },
  { label: "settings.json", path: ".claude/settings.json", sample: SETTINGS },
];

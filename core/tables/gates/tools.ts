import { type Gate, observed } from "./gate.ts";

export const pluginDisallowedTools: Gate<boolean> = {
  id: "tools.pluginDisallowedTools",
  summary: "A plugin agent's disallowedTools removes tools.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.78", value: true }],
  evidence: observed("agents/effective-tools"),
};

export const disallowedToolsField: Gate<boolean> = {
  id: "tools.disallowedTools",
  summary: "A project or user agent's disallowedTools removes tools.",
  history: [{ since: "2.0.12", value: false }, { since: "2.0.30", value: true }],
  evidence: observed("agents/field-arrivals"),
};

export const unknownToolsRefuseSpawn: Gate<boolean> = {
  id: "tools.unknownOnlyRefused",
  summary:
    "An agent whose tools list names no tool that a subagent can have is not started. Earlier it runs without tools.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.208", value: true }],
  evidence: observed("agents/effective-tools"),
};

export const scheduleWakeupInSubagents: Gate<boolean> = {
  id: "tools.scheduleWakeupInSubagents",
  summary: "A subagent can have ScheduleWakeup.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.101", value: true }, { since: "2.1.139", value: false }],
  evidence: observed("runtime/subagent-tools"),
};

export const bashReplacesSearchTools: Gate<boolean> = {
  id: "tools.bashReplacesSearch",
  summary: "An agent gets Glob and Grep only if it lists them and lacks Bash.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.117", value: true }],
  evidence: observed("terminal/agents", "terminal"),
  variants: {
    headless: {
      history: [{ since: "2.0.77", value: false }, { since: "2.1.162", value: true }],
      evidence: observed("runtime/subagent-tools"),
    },
    windows: { history: [{ since: "2.1.113", value: false }], evidence: observed("windows/with-git-bash", "wine") },
  },
};

export const subagentsSpawn: Gate<boolean> = {
  id: "tools.agentInSubagents",
  summary: "A subagent above the depth limit can have Agent. Agent(x) grants it without limiting the type.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.172", value: true }],
  evidence: observed("runtime/subagent-tools"),
};

export const spawnListSyntax: Gate<boolean> = {
  id: "tools.spawnList",
  summary: "Task(type) in the main agent's tools lets it spawn that type. Earlier the entry gives it no tool.",
  history: [{ since: "2.1.44", value: false }, { since: "2.1.47", value: true }],
  evidence: observed("agents/spawn-list-arrival", "terminal"),
};

export const spawnListEntries: Gate<boolean> = {
  id: "tools.spawnListEntries",
  summary: "Each of several Agent(type) entries in the main agent's tools counts. Earlier only the last does.",
  history: [{ since: "2.1.119", value: false }, { since: "2.1.147", value: true }],
  evidence: observed("agents/spawn-lists"),
};

export const searchToolsWithoutBash: Gate<boolean> = {
  id: "tools.searchWithoutBash",
  summary: "An agent that lists Glob or Grep and lacks Bash gets them.",
  history: [{ since: "2.1.116", value: true }, { since: "2.1.117", value: false }, { since: "2.1.128", value: true }],
  evidence: observed("terminal/fork-mode", "terminal"),
  variants: {
    headless: {
      history: [{ since: "2.0.77", value: true }],
      evidence: observed("runtime/subagent-tools"),
    },
  },
};

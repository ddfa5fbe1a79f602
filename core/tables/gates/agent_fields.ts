import { type Gate, observed } from "./gate.ts";

export const pluginEffortAndMaxTurns: Gate<boolean> = {
  id: "fields.pluginEffortAndMaxTurns",
  summary: "A plugin agent's effort and maxTurns take effect.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.78", value: true }],
  evidence: observed("agents/field-effects"),
};

export const omitClaudeMdField: Gate<boolean> = {
  id: "fields.omitClaudeMd",
  summary: "An agent with omitClaudeMd: true gets no project CLAUDE.md.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.271", value: true }],
  evidence: observed("agents/field-effects"),
};

export const projectHooksNeedTrust: Gate<boolean> = {
  id: "fields.projectHooksNeedTrust",
  summary: "A project agent loses its hooks in a folder that was never trusted.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.218", value: true }],
  evidence: observed("runtime/agent-permission-fields"),
};

export const projectMcpServersNeedTrust: Gate<boolean> = {
  id: "fields.projectMcpServersNeedTrust",
  summary: "A project agent loses its mcpServers in a folder that was never trusted.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.238", value: true }],
  evidence: observed("runtime/agent-permission-fields"),
};

export const bypassNeedsParent: Gate<boolean> = {
  id: "fields.bypassNeedsParent",
  summary: "A subagent's permissionMode: bypassPermissions is ignored under a parent in the default mode.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.267", value: true }],
  evidence: observed("runtime/agent-permission-fields"),
};

export const autoModeByDefault: Gate<boolean> = {
  id: "session.autoModeByDefault",
  summary: "A session that is given no permission mode starts in auto mode.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.283", value: true }],
  evidence: observed("terminal/main-agent", "terminal"),
  variants: {
    headless: {
      history: [{ since: "2.1.198", value: false }, { since: "2.1.293", value: true }, {
        since: "2.1.302",
        value: false,
      }],
      evidence: observed("runtime/tool-corners"),
    },
  },
};

export const skillsField: Gate<boolean> = {
  id: "fields.skills",
  summary: "An agent's skills are loaded into it at its start.",
  history: [{ since: "2.0.12", value: false }, { since: "2.0.44", value: true }],
  evidence: observed("agents/field-arrivals"),
};

export const permissionModeField: Gate<boolean> = {
  id: "fields.permissionMode",
  summary: "A project or user agent's permissionMode takes effect.",
  history: [{ since: "2.0.12", value: false }, { since: "2.0.44", value: true }],
  evidence: observed("agents/field-arrivals"),
};

export const manualPermissionMode: Gate<boolean> = {
  id: "fields.manualMode",
  summary: "permissionMode: manual is another name for default.",
  history: [{ since: "2.1.18", value: false }, { since: "2.1.200", value: true }],
  evidence: observed("terminal/later-fields", "terminal"),
};

export const hooksField: Gate<boolean> = {
  id: "fields.hooks",
  summary: "A project or user agent's hooks run.",
  history: [{ since: "2.0.12", value: false }, { since: "2.0.77", value: true }],
  evidence: observed("agents/field-arrivals"),
};

export const memoryField: Gate<boolean> = {
  id: "fields.memory",
  summary: "An agent's memory field gives it a lasting folder, and Read, Write and Edit.",
  history: [{ since: "2.1.18", value: false }, { since: "2.1.59", value: true }],
  evidence: observed("terminal/later-fields", "terminal"),
};

export const backgroundField: Gate<boolean> = {
  id: "fields.background",
  summary: "An agent with background: true always runs in the background.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.47", value: true }],
  evidence: observed("runtime/background-switches"),
};

export const isolationField: Gate<boolean> = {
  id: "fields.isolation",
  summary: "An agent with isolation: worktree works in a worktree of its own.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.50", value: true }],
  evidence: observed("agents/field-arrivals"),
};

export const initialPromptField: Gate<boolean> = {
  id: "fields.initialPrompt",
  summary: "The main agent's initialPrompt is sent as the first turn.",
  history: [{ since: "2.0.59", value: false }, { since: "2.1.83", value: true }],
  evidence: observed("agents/main-agent-fields"),
};

export const mainAgentHooks: Gate<boolean> = {
  id: "fields.mainAgentHooks",
  summary: "An agent's hooks also run when it is the main agent.",
  history: [{ since: "2.0.59", value: false }, { since: "2.1.116", value: true }],
  evidence: observed("agents/main-agent-fields"),
};

export const mainAgentMcpServers: Gate<boolean> = {
  id: "fields.mainAgentMcpServers",
  summary: "An agent's mcpServers also load when it is the main agent.",
  history: [{ since: "2.0.59", value: false }, { since: "2.1.117", value: true }],
  evidence: observed("agents/main-agent-fields"),
};

import { type Gate, observed } from "./gate.ts";

export const guardExecForm: Gate<boolean> = {
  id: "guard.execForm",
  summary: "A hook with `args` is started with them and without a shell. Earlier, `command` runs without them.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.139", value: true }],
  evidence: observed("runtime/hook-payload-fields"),
};

export const sessionStartText: Gate<boolean> = {
  id: "guard.sessionStartText",
  summary: "Text printed by a plugin's SessionStart hook reaches the model.",
  history: [{ since: "2.0.59", value: false }, { since: "2.0.77", value: true }],
  evidence: observed("plugins/own-settings"),
};

export const stopReport: Gate<boolean> = {
  id: "guard.stopReport",
  summary: "SubagentStop carries the agent's last message.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.47", value: true }],
  evidence: observed("runtime/hook-payload-fields"),
};

export const callerAgentId: Gate<boolean> = {
  id: "guard.callerAgentId",
  summary: "The hook input for a subagent's own tool calls has `agent_id`.",
  history: [
    { since: "2.0.25", value: false },
    { since: "2.1.64", value: true },
    { since: "2.1.67", value: false },
    { since: "2.1.69", value: true },
  ],
  evidence: observed("runtime/hook-payload-fields"),
};

export const pluginDataFolder: Gate<boolean> = {
  id: "guard.pluginDataFolder",
  summary: "A plugin's hooks get a folder of their own in CLAUDE_PLUGIN_DATA.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.78", value: true }],
  evidence: observed("runtime/hook-payload-fields"),
};

export const askRefusesHeadless: Gate<boolean> = {
  id: "guard.askRefusesHeadless",
  summary: "In headless mode (claude -p), a hook's `ask` refuses an agent call. Earlier, the call runs.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.85", value: true }],
  evidence: observed("runtime/hook-decisions-headless"),
};

export const bypassesExecutionPolicy: Gate<boolean> = {
  id: "guard.bypassesExecutionPolicy",
  summary:
    "PowerShell runs a hook with `-ExecutionPolicy Bypass`. Earlier, the machine's policy can refuse its script.",
  history: [{ since: "2.1.120", value: false }, { since: "2.1.143", value: true }],
  evidence: observed("guard/one-command-two-shells", "wine"),
};

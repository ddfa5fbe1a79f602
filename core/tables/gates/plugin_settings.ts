import { type Gate, observed } from "./gate.ts";

export const pluginSettingsCarryPolicy: Gate<boolean> = {
  id: "plugin.settings.policy",
  summary: "permissions, env, hooks and model in a plugin's own settings.json take effect.",
  history: [{ since: "2.0.59", value: false }],
  evidence: observed("plugins/own-settings"),
};

export const pluginSettingsSetAgent: Gate<boolean> = {
  id: "plugin.settings.agent",
  summary: "agent in a plugin's own settings.json selects the main agent.",
  history: [{ since: "2.0.59", value: false }, { since: "2.1.143", value: true }],
  evidence: observed("plugins/own-settings"),
};

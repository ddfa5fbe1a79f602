import { type Gate, observed } from "./gate.ts";

export const mainAgentFromPlugin: Gate<boolean> = {
  id: "main.pluginAgent",
  summary: "The agent setting can make a plugin's agent the main one.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.9", value: true }],
  evidence: observed("runtime/main-agent-spelling"),
};

export const mainAgentToolsLimit: Gate<boolean> = {
  id: "main.toolsLimit",
  summary: "The main agent's tools list limits its tools, and Agent(a, b) in it limits what it spawns.",
  history: [{ since: "2.0.77", value: true }],
  evidence: observed("terminal/main-agent", "terminal"),
  variants: {
    headless: {
      history: [{ since: "2.1.9", value: false }, { since: "2.1.119", value: true }],
      evidence: observed("runtime/main-agent-spelling"),
    },
  },
};

import { type Gate, observed } from "./gate.ts";

export const pluginSkillsFork: Gate<boolean> = {
  id: "skills.pluginFork",
  summary: "A plugin's skill or command with context: fork runs in a subagent. Earlier it runs in the conversation.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.101", value: true }],
  evidence: observed("plugins/skill-agent"),
};

export const skillAgentNeedsExactId: Gate<boolean> = {
  id: "skills.agentExactId",
  summary: "The agent key of a skill or command selects an agent only by its exact, full id.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("plugins/skill-agent"),
};

export const manualSkillsPreload: Gate<boolean> = {
  id: "skills.manualPreload",
  summary: "A skill with disable-model-invocation: true can be preloaded through an agent's skills.",
  history: [{ since: "2.1.62", value: false }],
  evidence: observed("agents/skill-preload"),
};

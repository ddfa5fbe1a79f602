import { type Gate, observed } from "./gate.ts";

export const agentRuleSpelling: Gate<boolean> = {
  id: "permissions.agentSpelling",
  summary: "A deny rule written Agent(x) blocks the agent x. Task(x) does so on every release.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.63", value: true }],
  evidence: observed("runtime/deny-rules"),
};

export const bashRuleWildcards: Gate<boolean> = {
  id: "permissions.bashWildcards",
  summary: "In a Bash rule, * is any text. Earlier only a closing :* works, and any other * can void the file.",
  history: [{ since: "2.0.25", value: false }, { since: "2.0.77", value: true }],
  evidence: observed("runtime/bash-rule-wildcards"),
};

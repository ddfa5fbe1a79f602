import { type Gate, observed } from "./gate.ts";

export const subagentTypeFolds: Gate<boolean> = {
  id: "lookup.subagentType.folds",
  summary: "With no exact match, subagent_type ignores case, spaces, - and _.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.140", value: true }],
  evidence: observed("agents/subagent-type-lookup"),
};

export const agentFlagTakesTail: Gate<boolean> = {
  id: "lookup.agentFlag.tail",
  summary: "--agent also takes the tail of a plugin id.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.143", value: true }],
  evidence: observed("agents/agent-flag"),
};

export const unknownAgentFlagExits: Gate<boolean> = {
  id: "lookup.agentFlag.unknownExits",
  summary: "An unknown --agent ends the session with exit 1, instead of running the default prompt.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.191", value: true }],
  evidence: observed("agents/agent-flag"),
};

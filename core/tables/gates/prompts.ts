import { type Gate, observed } from "./gate.ts";

export const trustHoldsBack: Gate<boolean> = {
  id: "trust.holdsBack",
  summary:
    "No hook or MCP server starts before the trust dialog is accepted. After it, they and the project's env and allow rules apply in the same session.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("terminal/trust", "terminal"),
  informational: true,
};

export const askRuleShown: Gate<boolean> = {
  id: "ask.ruleShown",
  summary: "The prompt for an ask rule names the rule.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.69", value: true }],
  evidence: observed("terminal/trust", "terminal"),
  informational: true,
};

export const hookAskPrompts: Gate<boolean> = {
  id: "ask.hookPrompts",
  summary: "At a terminal, a hook's `ask` prompts the person and shows the hook's reason.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("terminal/trust", "terminal"),
};

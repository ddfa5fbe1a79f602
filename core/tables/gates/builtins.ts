import { type Gate, observed } from "./gate.ts";

/** The built-in agent that answers questions about Claude Code. */
export const GUIDE_AGENT = "claude-code-guide";

export const builtinAgents: Gate<readonly string[]> = {
  id: "builtin.agents",
  summary: "The built-in agents that a session has both at a terminal and in headless mode.",
  history: [
    { since: "2.0.12", value: ["general-purpose", "output-style-setup", "statusline-setup"] },
    { since: "2.0.19", value: ["Explore", "general-purpose", "output-style-setup", "statusline-setup"] },
    { since: "2.0.28", value: ["Explore", "Plan", "general-purpose", "output-style-setup", "statusline-setup"] },
    { since: "2.0.30", value: ["Explore", "Plan", "general-purpose", "statusline-setup"] },
    { since: "2.0.77", value: ["Bash", "Explore", "Plan", "general-purpose", "statusline-setup"] },
    { since: "2.1.53", value: ["Explore", "Plan", "general-purpose", "statusline-setup"] },
    { since: "2.1.139", value: ["Explore", "Plan", "claude", "general-purpose", "statusline-setup"] },
  ],
  evidence: observed("agents/builtins"),
};

export const builtinSwitch: Gate<boolean> = {
  id: "builtin.switch.all",
  summary: "CLAUDE_AGENT_SDK_DISABLE_BUILTIN_AGENTS=1 removes every built-in agent.",
  history: [{ since: "2.0.12", value: false }],
  evidence: observed("terminal/builtins", "terminal"),
  variants: {
    headless: {
      history: [{ since: "2.1.62", value: true }],
      evidence: observed("agents/builtin-switches"),
    },
  },
};

export const explorePlanSwitch: Gate<boolean> = {
  id: "builtin.switch.explorePlan",
  summary: "CLAUDE_CODE_DISABLE_EXPLORE_PLAN_AGENTS=1 removes Explore and Plan.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.198", value: true }],
  evidence: observed("agents/builtin-switches"),
};

export const guideAgent: Gate<boolean> = {
  id: "builtin.guideAgent",
  summary: "The session also has the built-in agent claude-code-guide.",
  history: [{ since: "2.0.12", value: false }, { since: "2.0.45", value: true }],
  evidence: observed("terminal/builtins", "terminal"),
  variants: {
    headless: {
      history: [{ since: "2.0.12", value: false }],
      evidence: observed("agents/builtins"),
    },
  },
};

import { documented, type Gate, observed } from "./gate.ts";

/** The variable that turns agent teams on. */
export const TEAMS_VARIABLE = "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS";

/** The variable that overrides the `includeGitInstructions` setting. */
export const NO_GIT_VARIABLE = "CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS";

export const headlessForks: Gate<boolean> = {
  id: "fork.headless",
  summary: "Fork mode can be turned on in headless mode.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.121", value: true }],
  evidence: observed("runtime/background-switches"),
  informational: true,
};

export const forkType: Gate<boolean> = {
  id: "fork.type",
  summary: "A fork is the subagent_type fork, which Agent(fork) denies. At first forks had no type.",
  history: [{ since: "2.1.116", value: false }, { since: "2.1.176", value: true }],
  evidence: observed("terminal/fork-mode", "terminal"),
};

export const gitStatusSwitch: Gate<boolean> = {
  id: "gitStatus.setting",
  summary: "includeGitInstructions: false leaves the git status out.",
  history: [{ since: "2.1.18", value: false }, { since: "2.1.78", value: true }],
  evidence: observed("terminal/later-fields", "terminal"),
};

export const agentTeams: Gate<boolean> = {
  id: "teams.variable",
  summary: `${TEAMS_VARIABLE}=1 lets an interactive session start teammates.`,
  history: [{ since: "2.0.12", value: false }, { since: "2.1.32", value: true }],
  evidence: documented(
    "changelog",
    "Early releases with teams also ask the account, and offline they say that its plan has none.",
  ),
};

export const forkOffered: Gate<boolean> = {
  id: "fork.offered",
  summary: "With nothing set, Claude can start a fork.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.232", value: true }],
  evidence: observed("terminal/agents", "terminal"),
  variants: {
    headless: {
      history: [{ since: "2.0.77", value: false }, { since: "2.1.302", value: true }],
      evidence: observed("runtime/headless-defaults"),
    },
  },
};

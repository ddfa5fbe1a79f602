import { documented, type Gate } from "./gate.ts";

/** The variable that turns agent teams on. */
export const TEAMS_VARIABLE = "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS";

/** The variable that overrides the `includeGitInstructions` setting. */
export const NO_GIT_VARIABLE = "CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS";

export const headlessForks: Gate<boolean> = {
  id: "fork.headless",
  summary: "Fork mode can be turned on in headless mode.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.121", value: true }],
  evidence: documented("changelog"),
};

export const forkType: Gate<boolean> = {
  id: "fork.type",
  summary: "Forks are documented as the subagent_type fork, which Agent(fork) denies. At first they had no type.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.232", value: true }],
  evidence: documented("changelog"),
};

export const gitStatusSwitch: Gate<boolean> = {
  id: "gitStatus.setting",
  summary: "includeGitInstructions: false leaves the git status out.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.78", value: true }],
  evidence: documented("changelog"),
};

export const agentTeams: Gate<boolean> = {
  id: "teams.variable",
  summary: `${TEAMS_VARIABLE}=1 lets an interactive session start teammates.`,
  history: [{ since: "2.0.12", value: false }, { since: "2.1.32", value: true }],
  evidence: documented("changelog"),
};

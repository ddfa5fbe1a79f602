import { type Gate, observed } from "./gate.ts";

/** The variable that keeps every subagent in the foreground. */
export const NO_BACKGROUND_VARIABLE = "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS";

/** The variable that turns fork mode on or off. */
export const FORK_VARIABLE = "CLAUDE_CODE_FORK_SUBAGENT";

export const noBackgroundVariable: Gate<boolean> = {
  id: "background.disableVariable",
  summary: `${NO_BACKGROUND_VARIABLE} keeps every subagent in the foreground.`,
  history: [{ since: "2.0.77", value: false }, { since: "2.1.4", value: true }],
  evidence: observed("runtime/background-off"),
};

export const noBackgroundInSettings: Gate<boolean> = {
  id: "background.disableInSettings",
  summary: `${NO_BACKGROUND_VARIABLE} works from a settings file too. Earlier only the shell can set it.`,
  history: [{ since: "2.0.77", value: false }, { since: "2.1.208", value: true }],
  evidence: observed("runtime/background-off-in-settings"),
};

export const forkVariable: Gate<boolean> = {
  id: "background.forkVariable",
  summary: `${FORK_VARIABLE}=1 turns fork mode on, which puts every subagent in the background.`,
  history: [{ since: "2.1.116", value: false }, { since: "2.1.117", value: true }],
  evidence: observed("terminal/fork-mode", "terminal"),
  variants: {
    headless: {
      history: [{ since: "2.0.77", value: false }, { since: "2.1.121", value: true }],
      evidence: observed("runtime/background-switches"),
    },
  },
};

export const forkByDefault: Gate<boolean> = {
  id: "background.forkByDefault",
  summary: "Fork mode is on by default, which puts every subagent in the background.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.232", value: true }],
  evidence: observed("terminal/agents", "terminal"),
  variants: {
    headless: {
      history: [{ since: "2.0.77", value: false }],
      evidence: observed("runtime/headless-defaults"),
    },
  },
};

export const backgroundByDefault: Gate<boolean> = {
  id: "background.default",
  summary: "A subagent runs in the background unless the spawn asks otherwise.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.198", value: true }],
  evidence: observed("runtime/background-switches"),
};

export const backgroundPrompts: Gate<boolean> = {
  id: "background.permissionPrompts",
  summary: "A background agent's permission prompt reaches the person. Earlier the call is refused.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.186", value: true }],
  evidence: observed("terminal/agents", "terminal"),
};

export const forkCommand: Gate<boolean> = {
  id: "background.forkCommand",
  summary: "In fork mode a person can start a fork, at first with /fork.",
  history: [{ since: "2.1.116", value: false }, { since: "2.1.117", value: true }],
  evidence: observed("terminal/fork-mode", "terminal"),
  informational: true,
};

export const subtaskCommand: Gate<boolean> = {
  id: "background.subtaskCommand",
  summary: "The command that starts a fork is /subtask.",
  history: [{ since: "2.1.116", value: false }, { since: "2.1.212", value: true }],
  evidence: observed("terminal/fork-mode", "terminal"),
  informational: true,
};

export const stoppedAgentStaysStopped: Gate<boolean> = {
  id: "background.stoppedStaysStopped",
  summary: "SendMessage does not resume an agent that a person stopped.",
  history: [{ since: "2.1.190", value: false }, { since: "2.1.191", value: true }],
  evidence: observed("terminal/stopped-agent", "terminal"),
  informational: true,
};

export const thinkingInherited: Gate<boolean> = {
  id: "background.thinkingInherited",
  summary: "A subagent inherits extended thinking from the main conversation.",
  history: [{ since: "2.0.77", value: true }, { since: "2.1.38", value: false }, { since: "2.1.198", value: true }],
  evidence: observed("runtime/subagent-request"),
  informational: true,
};

export const apiErrorIsFailure: Gate<boolean> = {
  id: "background.apiErrorIsFailure",
  summary: "A subagent's API error is reported as a failure, not as its findings.",
  history: [{ since: "2.1.198", value: false }, { since: "2.1.199", value: true }],
  evidence: observed("terminal/named-agents", "terminal"),
  informational: true,
};

export const messageChecksName: Gate<boolean> = {
  id: "background.messageChecksName",
  summary: "SendMessage checks that a name still means the same agent.",
  history: [{ since: "2.1.198", value: false }, { since: "2.1.199", value: true }],
  evidence: observed("terminal/named-agents", "terminal"),
  informational: true,
};

export const appendSubagentPromptFlag: Gate<boolean> = {
  id: "background.appendPromptFlag",
  summary: "--append-subagent-system-prompt adds text to every subagent's prompt.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.205", value: true }],
  evidence: observed("runtime/subagent-request"),
  informational: true,
};

export const siblingRoster: Gate<boolean> = {
  id: "background.siblingRoster",
  summary: "An agent with SendMessage is given a roster of its named siblings.",
  history: [{ since: "2.1.198", value: false }, { since: "2.1.206", value: true }],
  evidence: observed("terminal/named-agents", "terminal"),
  informational: true,
};

export const reportsScanned: Gate<boolean> = {
  id: "background.reportsScanned",
  summary: "In a report, imitations of harness tags and of Human: lines gain a backslash.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.210", value: true }],
  evidence: observed("runtime/subagent-request"),
  informational: true,
};

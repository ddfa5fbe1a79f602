import { type Gate, observed } from "./gate.ts";

// The first release with a Windows build of its own is the oldest that ran on Wine.

const WITHOUT_GIT_BASH = observed("windows/without-git-bash", "wine");

export const startsWithoutGitBash: Gate<boolean> = {
  id: "windows.startsWithoutGitBash",
  summary:
    "Claude Code starts on a Windows machine that has no Git Bash, and runs hooks' commands in PowerShell there.",
  history: [{ since: "2.1.113", value: false }, { since: "2.1.120", value: true }],
  evidence: WITHOUT_GIT_BASH,
};

export const shellTools: Gate<readonly string[]> = {
  id: "tools.shells",
  summary: "The shell tools that a session offers when no variable or remote flag adds one.",
  history: [{ since: "2.0.12", value: ["Bash"] }],
  evidence: observed("windows/shells-on-linux"),
  variants: {
    "windows-git-bash": {
      history: [{ since: "2.1.113", value: ["Bash"] }],
      evidence: observed("windows/with-git-bash", "wine"),
    },
    "windows-powershell": { history: [{ since: "2.1.120", value: ["PowerShell"] }], evidence: WITHOUT_GIT_BASH },
  },
};

/** The variable that switches the PowerShell tool on or off. */
export const POWERSHELL_VARIABLE = "CLAUDE_CODE_USE_POWERSHELL_TOOL";

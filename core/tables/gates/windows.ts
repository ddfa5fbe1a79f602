import { type Gate, observed } from "./gate.ts";

// The first release with a Windows build of its own is the oldest that ran on Wine.

const WITHOUT_GIT_BASH = observed("windows/without-git-bash", "wine");
const PATHS_AND_CODES = observed("windows/paths-and-exit-codes", "wine");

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

export const powerShellPlaceholders: Gate<boolean> = {
  id: "hooks.powerShell.placeholders",
  summary: "In a hook that PowerShell runs, `${CLAUDE_PROJECT_DIR}` becomes a PowerShell variable, in any file. " +
    "Earlier, only a plugin's placeholders are filled in, as text.",
  history: [{ since: "2.1.120", value: false }, { since: "2.1.198", value: true }],
  evidence: WITHOUT_GIT_BASH,
};

export const powerShellKeepsStatus: Gate<boolean> = {
  id: "hooks.powerShell.keepsStatus",
  summary: "A hook that PowerShell runs ends with the exit code of its last program. Earlier, every failure is 1.",
  history: [{ since: "2.1.120", value: false }, { since: "2.1.309", value: true }],
  evidence: PATHS_AND_CODES,
};

export const execFormStartsBatchFiles: Gate<boolean> = {
  id: "hooks.execFormStartsBatchFiles",
  summary: "On Windows, a hook in exec form starts a `.cmd` file that it names with its extension.",
  history: [{ since: "2.1.139", value: true }, { since: "2.1.181", value: false }],
  evidence: observed("windows/programs", "wine"),
};

export const driveLetterRules: Gate<boolean> = {
  id: "permissions.driveLetterPaths",
  summary: "On Windows, a path rule may start with a drive letter, as `C:/` or `C:\\`. `//c/` always works.",
  history: [{ since: "2.1.120", value: false }, { since: "2.1.161", value: true }],
  evidence: PATHS_AND_CODES,
};

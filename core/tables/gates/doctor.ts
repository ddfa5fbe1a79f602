import { type Gate, observed } from "./gate.ts";

export const commandRunsScript: Gate<boolean> = {
  id: "guard.commandRunsScript",
  summary: "A plugin's command can run a script on the plugin's data folder without a permission prompt.",
  history: [{ since: "2.1.77", value: false }, { since: "2.1.78", value: true }],
  evidence: observed("guard/command-runs-script"),
};

export const commandSourcesScript: Gate<boolean> = {
  id: "guard.commandSourcesScript",
  summary: "A plugin's command can source a script with `.`, in the session's shell tool, without a permission prompt.",
  history: [{ since: "2.1.77", value: false }, { since: "2.1.78", value: true }],
  evidence: observed("guard/command-sources-script"),
  variants: {
    "windows-powershell": {
      history: [{ since: "2.1.120", value: false }, { since: "2.1.147", value: true }],
      evidence: observed("guard/command-sources-script-powershell", "wine"),
    },
  },
};

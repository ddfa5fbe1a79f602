import { type Gate, observed } from "./gate.ts";

export const toolPatternsLimit: Gate<boolean> = {
  id: "tools.patternLimits",
  summary: "Bash(pattern) in an agent's tools limits the commands that it runs.",
  history: [{ since: "2.1.62", value: false }],
  evidence: observed("agents/tool-patterns"),
};

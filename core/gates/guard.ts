import { type Gate, observed } from "./gate.ts";

export const guardExecForm: Gate<boolean> = {
  id: "guard.execForm",
  summary: "A hook with `args` is started with them and without a shell. Earlier, `command` runs without them.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.139", value: true }],
  evidence: observed("runtime/hook-payload-fields"),
};

export const sessionStartText: Gate<boolean> = {
  id: "guard.sessionStartText",
  summary: "Text printed by a plugin's SessionStart hook reaches the model.",
  history: [{ since: "2.0.59", value: false }, { since: "2.0.77", value: true }],
  evidence: observed("plugins/own-settings"),
};

import { type Gate, observed } from "./gate.ts";

export const restartKeysWork: Gate<boolean> = {
  id: "lsp.restartKeys",
  summary: "A language server that sets `restartOnCrash` or `shutdownTimeout` starts. Earlier it is skipped.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.205", value: true }],
  evidence: observed("lsp/restart-keys"),
};

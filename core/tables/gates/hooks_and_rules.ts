import { type Gate, observed } from "./gate.ts";

export const hookAllowObeysRules: Gate<boolean> = {
  id: "permissions.hookAllowObeysRules",
  summary: "Deny and ask rules still apply to a call that a PreToolUse hook allows.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.77", value: true }],
  evidence: observed("permissions/hook-against-rules"),
};

export const hookAskObeysDeny: Gate<boolean> = {
  id: "permissions.hookAskObeysDeny",
  summary: "A deny rule still applies to a call that a PreToolUse hook asks about.",
  history: [{ since: "2.1.62", value: true }, { since: "2.1.85", value: false }, { since: "2.1.101", value: true }],
  evidence: observed("permissions/hook-against-rules"),
};

import { type Gate, observed } from "./gate.ts";

export const guardingFlawDropsPlugin: Gate<boolean> = {
  id: "hooks.file.guardingFlawDropsPlugin",
  summary: "A PreToolUse or PermissionRequest hook that cannot be read drops its whole plugin or settings file.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.257", value: true }],
  evidence: observed("plugins/hooks-file-shapes"),
};

export const onFailureHonoured: Gate<boolean> = {
  id: "hooks.onFailure",
  summary: 'With `"onFailure": "block"`, a hook that cannot start stops the call. Earlier, the key is ignored.',
  history: [{ since: "2.0.77", value: false }, { since: "2.1.295", value: true }],
  evidence: observed("plugins/on-failure"),
};

export const settingsNonListEventTolerated: Gate<boolean> = {
  id: "hooks.settings.nonListEventTolerated",
  summary: "The rest of a settings file can still apply when a hook event's value is not a list.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.122", value: true }],
  evidence: observed("plugins/settings-hook-values"),
};

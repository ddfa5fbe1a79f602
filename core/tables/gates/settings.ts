import { type Gate, observed } from "./gate.ts";

export const settingsBomTolerated: Gate<boolean> = {
  id: "settings.tolerates.bom",
  summary: "A settings file that starts with a byte order mark is read.",
  history: [{ since: "2.0.12", value: false }, { since: "2.0.69", value: true }],
  evidence: observed("plugins/settings-file-tolerance"),
};

export const settingsReadAsUtf16: Gate<boolean> = {
  id: "settings.utf16",
  summary: "A settings file in little-endian UTF-16 with a byte order mark is read. No other file of a plugin is.",
  history: [{ since: "2.0.25", value: false }, { since: "2.0.69", value: true }],
  evidence: observed("plugins/utf16-files"),
};

export const settingsMalformedRuleTolerated: Gate<boolean> = {
  id: "settings.tolerates.malformedRule",
  summary: "A malformed permission rule is dropped alone. Earlier it voids its settings file.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.47", value: true }],
  evidence: observed("plugins/settings-file-tolerance"),
};

export const settingsUnknownEventTolerated: Gate<boolean> = {
  id: "settings.tolerates.unknownEvent",
  summary: "An unknown hook event spares the rest of its settings file.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.101", value: true }],
  evidence: observed("plugins/settings-file-tolerance"),
};

export const settingsOtherSchemaTolerated: Gate<boolean> = {
  id: "settings.tolerates.otherSchema",
  summary: "A settings file with a $schema other than the official one is read.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.174", value: true }],
  evidence: observed("plugins/settings-file-tolerance"),
};

export const settingsFlatHandlerTolerated: Gate<boolean> = {
  id: "settings.tolerates.flatHandler",
  summary: "A handler directly under its event, with no hooks list, spares the rest of its settings file.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.257", value: true }],
  evidence: observed("plugins/settings-file-tolerance"),
};

export const settingsBashStarTolerated: Gate<boolean> = {
  id: "settings.tolerates.bashStar",
  summary: "A settings file with the rule Bash(*) is read.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.20", value: true }],
  evidence: observed("runtime/bash-rule-wildcards"),
};

export const managedHookSeesProjectVariables: Gate<boolean> = {
  id: "settings.managedHookSeesProjectEnv",
  summary: "A hook in managed settings gets the variables that project and local settings set.",
  history: [{ since: "2.0.12", value: true }, { since: "2.1.310", value: false }],
  evidence: observed("plugins/settings-precedence"),
  informational: true,
};

export const managedBadValueTolerated: Gate<boolean> = {
  id: "settings.managed.toleratesBadValue",
  summary: "A bad value in managed settings spares the rest of the file.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.166", value: true }],
  evidence: observed("plugins/settings-managed-tolerance"),
};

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
  summary: "A malformed permission rule is dropped alone. Earlier it makes the release ignore its settings file.",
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

export const managedDropIns: Gate<boolean> = {
  id: "settings.managed.dropIns",
  summary: "The .json files in managed-settings.d/ are read after managed-settings.json, in the order of their names.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.83", value: true }],
  evidence: observed("settings/late-forms"),
};

export const localSettingsAtRepositoryRoot: Gate<boolean> = {
  id: "settings.localAtRepositoryRoot",
  summary: "A session in a subfolder also reads the repository root's settings.local.json, which outranks its own.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.211", value: true }],
  evidence: observed("settings/late-forms"),
};

export const manualDefaultMode: Gate<boolean> = {
  id: "settings.defaultMode.manual",
  summary: "A settings file with permissions.defaultMode: manual is read.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.200", value: true }],
  evidence: observed("settings/late-forms"),
};

export const projectSetsAutoMode: Gate<boolean> = {
  id: "settings.defaultMode.autoFromProject",
  summary: "Project and local settings can start a session in auto mode.",
  history: [{ since: "2.1.112", value: true }, { since: "2.1.142", value: false }],
  evidence: observed("settings/project-auto"),
};

export const projectSetsBypassMode: Gate<boolean> = {
  id: "settings.defaultMode.bypassFromProject",
  summary: "Project settings can start a session in bypassPermissions.",
  history: [{ since: "2.1.240", value: true }, { since: "2.1.257", value: false }],
  evidence: observed("settings/project-bypass"),
};

export const ignoredModeFallsThrough: Gate<boolean> = {
  id: "settings.defaultMode.ignoredFallsThrough",
  summary: "Where a project's defaultMode is ignored, the user's applies. Earlier the session starts in default.",
  history: [{ since: "2.1.257", value: false }, { since: "2.1.336", value: true }],
  evidence: observed("settings/project-bypass"),
};

export const zeroCleanupPeriodRejected: Gate<boolean> = {
  id: "settings.cleanupPeriodDays.zeroRejected",
  summary: "cleanupPeriodDays: 0 is invalid.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.89", value: true }],
  evidence: observed("settings/late-forms"),
};

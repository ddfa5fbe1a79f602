/** The JSON type of a setting's value. */
export type SettingType = "boolean" | "number" | "string" | "array" | "object";

/** The type of each settings key, by its path with dots. A release ignores a whole file that gives one another type. */
export const SETTINGS_KEYS: ReadonlyMap<string, SettingType> = new Map([
  ["alwaysThinkingEnabled", "boolean"],
  ["cleanupPeriodDays", "number"],
  ["enableAllProjectMcpServers", "boolean"],
  ["enabledPlugins", "object"],
  ["includeCoAuthoredBy", "boolean"],
  ["model", "string"],
  ["statusLine", "object"],
  ["permissions", "object"],
  ["permissions.additionalDirectories", "array"],
  ["permissions.allow", "array"],
  ["permissions.ask", "array"],
  ["permissions.deny", "array"],
]);

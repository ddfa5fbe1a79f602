/** Where an agent comes from, strongest first. */
export const SCOPES = ["managed", "flag", "project", "added", "user", "plugin", "builtin"] as const;

/** Where an agent comes from. */
export type Scope = typeof SCOPES[number];

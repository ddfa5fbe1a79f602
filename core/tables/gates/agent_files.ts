import { type Gate, observed } from "./gate.ts";

export const pluginReadsUpperCaseExtension: Gate<boolean> = {
  id: "agent.plugin.upperCaseExtension",
  summary: "A plugin loads agent files that end in .MD.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.84", value: true }],
  evidence: observed("agents/identifiers"),
};

export const pluginSkipsNodeModules: Gate<boolean> = {
  id: "agent.plugin.skipsNodeModules",
  summary: "Folders named node_modules below a plugin's agents/ are skipped.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.337", value: true }],
  evidence: observed("agents/identifiers"),
};

export const pluginIgnoresLinks: Gate<boolean> = {
  id: "agent.plugin.ignoresLinks",
  summary: "Symbolic links below a plugin's agents/ are ignored.",
  history: [{ since: "2.0.77", value: true }],
  evidence: observed("agents/symlinks"),
};

export const pluginCleansDescription: Gate<boolean> = {
  id: "agent.plugin.cleansDescription",
  summary: "A plugin agent's description is trimmed, and a list or map counts as none.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.51", value: true }],
  evidence: observed("agents/frontmatter-syntax"),
};

export const pluginReadsSnakeCaseWhenToUse: Gate<boolean> = {
  id: "agent.plugin.whenToUseSnakeCase",
  summary: "A plugin agent with no description uses when_to_use.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.141", value: true }],
  evidence: observed("agents/frontmatter-syntax"),
};

export const listedAgentsReplaceFolder: Gate<boolean> = {
  id: "agent.plugin.listReplacesFolder",
  summary: "The manifest's agents list replaces agents/, instead of adding to it.",
  history: [{ since: "2.0.25", value: false }, { since: "2.0.74", value: true }],
  evidence: observed("agents/plugin-manifest"),
};

export const folderAgentRejectsLeadingDash: Gate<boolean> = {
  id: "agent.loose.rejectsLeadingDash",
  summary: "A project or user agent whose name starts with - is skipped.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.172", value: true }],
  evidence: observed("agents/identifiers"),
};

export const folderAgentRejectsColon: Gate<boolean> = {
  id: "agent.loose.rejectsColon",
  summary: "A project or user agent whose name contains a colon is skipped.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.218", value: true }],
  evidence: observed("agents/identifiers"),
};

export const folderAgentRejectsMalformedHooks: Gate<boolean> = {
  id: "agent.loose.rejectsMalformedHooks",
  summary:
    "A project or user agent is skipped when its hooks are not a map, or malformed under an event that can refuse.",
  history: [{ since: "2.0.30", value: false }, { since: "2.1.257", value: true }],
  evidence: observed("agents/frontmatter-values"),
};

export const maxNameLength: Gate<number | null> = {
  id: "agent.maxNameLength",
  summary:
    "The longest agent name, or null for no limit. Past it a plugin uses the file name and other agents are skipped.",
  history: [{ since: "2.0.25", value: null }, { since: "2.1.292", value: 256 }],
  evidence: observed("agents/identifiers"),
};

import { type Gate, observed } from "./gate.ts";

export const enginesRefuseInstall: Gate<boolean> = {
  id: "install.enginesEnforced",
  summary: 'An install from git is refused when the release is outside the manifest\'s engines["claude-code"].',
  history: [{ since: "2.1.240", value: false }, { since: "2.1.323", value: true }],
  evidence: observed("plugins/engines-install"),
};

export const folderPluginRunsInPlace: Gate<boolean> = {
  id: "install.folderInPlace",
  summary: "A plugin installed from a folder marketplace runs in place. Earlier a copy runs, which edits do not reach.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.83", value: true }],
  evidence: observed("plugins/install-from-folder"),
};

export const trustedProjectAddsMarketplace: Gate<boolean> = {
  id: "install.trustedProjectAddsMarketplace",
  summary: "A plugin that a trusted project enables from its own marketplace arrives by itself, in the second session.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.77", value: true }],
  evidence: observed("plugins/team-settings-trusted"),
};

export const skillsFolderPlugins: Gate<boolean> = {
  id: "install.skillsFolder",
  summary: "A plugin folder under .claude/skills loads with no install; a project's, once the project is trusted.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.157", value: true }],
  evidence: observed("plugins/team-settings-trusted"),
};

export const updateNeedsNewVersion: Gate<boolean> = {
  id: "install.updateNeedsNewVersion",
  summary: "From git, update brings no change while the manifest's version stays the same.",
  history: [{ since: "2.1.240", value: true }],
  evidence: observed("plugins/install-from-git"),
  informational: true,
};

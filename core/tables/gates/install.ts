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
  summary: "A plugin that a trusted project enables from its own marketplace arrives by itself, by the second session.",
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

export const marketplaceOwnerWildcard: Gate<boolean> = {
  id: "install.marketplaceOwnerWildcard",
  summary: "In strictKnownMarketplaces and blockedMarketplaces, `owner/*` stands for all of an owner's repositories.",
  history: [{ since: "2.0.27", value: false }, { since: "2.1.223", value: true }],
  evidence: observed("plugins/marketplace-sources"),
};

export const marketplaceRef: Gate<boolean> = {
  id: "install.marketplaceRef",
  summary: "A marketplace in git can be pinned to a branch or a tag.",
  history: [{ since: "2.0.27", value: false }, { since: "2.0.28", value: true }],
  evidence: observed("plugins/marketplace-sources"),
};

export const settingsSetAutoUpdate: Gate<boolean> = {
  id: "install.settingsSetAutoUpdate",
  summary: "The `autoUpdate` of an entry under extraKnownMarketplaces is stored with the marketplace that it adds.",
  history: [{ since: "2.0.27", value: false }, { since: "2.1.140", value: true }],
  evidence: observed("plugins/marketplace-sources"),
};

export const gitUrlNeedsNoSuffix: Gate<boolean> = {
  id: "settings.gitUrlNeedsNoSuffix",
  summary: "A git marketplace's URL need not end in .git. Earlier, the whole settings file that names it is ignored.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.72", value: true }],
  evidence: observed("settings/late-forms"),
};

export const firstSessionLoadsPlugin: Gate<boolean> = {
  id: "install.firstSessionLoadsPlugin",
  summary: "A plugin that a trusted project enables from a marketplace in a folder already loads in the first session.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.113", value: true }],
  evidence: observed("terminal/trust", "terminal"),
  variants: {
    headless: {
      history: [{ since: "2.0.12", value: false }],
      evidence: observed("plugins/team-settings-trusted"),
    },
  },
};

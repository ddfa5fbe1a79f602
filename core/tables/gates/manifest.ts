import { type Gate, observed } from "./gate.ts";

export const unknownManifestKeysTolerated: Gate<boolean> = {
  id: "manifest.unknownKeysTolerated",
  summary: "A plugin loads although its plugin.json has a key that the release does not know.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.76", value: true }],
  evidence: observed("plugins/manifest-unknown-key"),
};

export const manifestBomTolerated: Gate<boolean> = {
  id: "manifest.bomTolerated",
  summary: "A plugin loads although its plugin.json starts with a byte order mark.",
  history: [{ since: "2.0.47", value: false }, { since: "2.1.246", value: true }],
  evidence: observed("plugins/manifest-tolerance"),
};

export const separatorInPluginNameRefused: Gate<boolean> = {
  id: "manifest.separatorInNameRefused",
  summary: "A plugin whose name has `:`, `/`, `\\`, `@` or any white space does not load. A plain space never worked.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.239", value: true }],
  evidence: observed("plugins/manifest-names"),
};

export const malformedMetadataTolerated: Gate<boolean> = {
  id: "manifest.malformedMetadataTolerated",
  summary: "A plugin loads although a key that only describes it, such as `author` or `homepage`, has the wrong form.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.326", value: true }],
  evidence: observed("plugins/manifest-shapes"),
};

export const lspServersKeyKnown: Gate<boolean> = {
  id: "manifest.lspServersKnown",
  summary: "`lspServers` is a known key of plugin.json.",
  history: [{ since: "2.0.25", value: false }, { since: "2.0.28", value: true }],
  evidence: observed("plugins/manifest-shapes"),
};

export const outputStylesKeyKnown: Gate<boolean> = {
  id: "manifest.outputStylesKnown",
  summary: "`outputStyles` is a known key of plugin.json.",
  history: [{ since: "2.0.25", value: false }, { since: "2.0.42", value: true }],
  evidence: observed("plugins/manifest-shapes"),
};

export const settingsKeyKnown: Gate<boolean> = {
  id: "manifest.settingsKnown",
  summary: "`settings` is a known key of plugin.json.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.47", value: true }],
  evidence: observed("plugins/manifest-shapes"),
};

export const userConfigKeyKnown: Gate<boolean> = {
  id: "manifest.userConfigKnown",
  summary: "`userConfig` is a known key of plugin.json.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.75", value: true }],
  evidence: observed("plugins/manifest-shapes"),
};

export const channelsKeyKnown: Gate<boolean> = {
  id: "manifest.channelsKnown",
  summary: "`channels` is a known key of plugin.json.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.83", value: true }],
  evidence: observed("plugins/manifest-shapes"),
};

export const dependenciesKeyKnown: Gate<boolean> = {
  id: "manifest.dependenciesKnown",
  summary: "`dependencies` is a known key of plugin.json.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.73", value: true }],
  evidence: observed("plugins/manifest-shapes"),
};

export const marketplaceKeysTolerated: Gate<boolean> = {
  id: "manifest.marketplaceKeysTolerated",
  summary: "plugin.json may hold the keys of a marketplace entry: `category`, `id`, `source`, `strict` and `tags`.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.72", value: true }],
  evidence: observed("plugins/manifest-shapes"),
};

export const dotAcceptedAsSkillsPath: Gate<boolean> = {
  id: "manifest.dotAsSkillsPath",
  summary: "`skills` in plugin.json accepts `.` for the plugin's own folder.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.221", value: true }],
  evidence: observed("plugins/manifest-shapes"),
};

export const bareDependencyAccepted: Gate<boolean> = {
  id: "manifest.bareDependency",
  summary: "A dependency may be a plugin's name alone, without `@marketplace`.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.76", value: true }],
  evidence: observed("plugins/manifest-shapes"),
};

export const objectDependencyAccepted: Gate<boolean> = {
  id: "manifest.objectDependency",
  summary: "A dependency may be an object with a `name`.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.79", value: true }],
  evidence: observed("plugins/manifest-shapes"),
};

export const missingDependencyDropsPlugin: Gate<boolean> = {
  id: "manifest.missingDependencyDropsPlugin",
  summary: "A plugin does not load while one of its `dependencies` is absent.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.79", value: true }],
  evidence: observed("plugins/manifest-shapes"),
};

export const pathsOutsidePluginRefused: Gate<boolean> = {
  id: "manifest.pathsOutsidePluginRefused",
  summary: "An agent, command or skill that plugin.json names outside the plugin's folder does not load.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.105", value: true }],
  evidence: observed("plugins/entries-and-paths"),
};

export const defaultEnabledKeyKnown: Gate<boolean> = {
  id: "manifest.defaultEnabledKnown",
  summary:
    "`defaultEnabled` is a known key of plugin.json, so that a value other than a boolean keeps the plugin from loading.",
  history: [{ since: "2.1.76", value: false }, { since: "2.1.154", value: true }],
  evidence: observed("plugins/entries-and-paths"),
};

export const optionChoicesKnown: Gate<boolean> = {
  id: "manifest.optionChoicesKnown",
  summary: "An option under `userConfig` may list its choices under `options`.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.271", value: true }],
  evidence: observed("plugins/entries-and-paths"),
};

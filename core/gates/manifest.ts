import { type Gate, observed } from "./gate.ts";

export const unknownManifestKeysTolerated: Gate<boolean> = {
  id: "manifest.unknownKeysTolerated",
  summary: "A plugin loads although its plugin.json has a key that the release does not know.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.76", value: true }],
  evidence: observed("plugins/engines-load"),
};

export const manifestBomTolerated: Gate<boolean> = {
  id: "manifest.bomTolerated",
  summary: "A plugin loads although its plugin.json starts with a byte order mark.",
  history: [{ since: "2.0.47", value: false }, { since: "2.1.246", value: true }],
  evidence: observed("plugins/manifest-tolerance"),
};

export const colonInPluginNameRefused: Gate<boolean> = {
  id: "manifest.colonInNameRefused",
  summary: "A plugin whose name has a colon does not load.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.239", value: true }],
  evidence: observed("agents/plugin-manifest"),
};

export const malformedMetadataTolerated: Gate<boolean> = {
  id: "manifest.malformedMetadataTolerated",
  summary: "A plugin loads although its `author`, `homepage`, `repository` or `keywords` has the wrong form.",
  history: [{ since: "2.0.47", value: false }, { since: "2.1.326", value: true }],
  evidence: observed("plugins/manifest-tolerance"),
};

export const dependenciesKeyKnown: Gate<boolean> = {
  id: "manifest.dependenciesKnown",
  summary: "`dependencies` is a known key of plugin.json.",
  history: [{ since: "2.0.47", value: false }, { since: "2.1.73", value: true }],
  evidence: observed("plugins/manifest-tolerance"),
};

export const userConfigKeyKnown: Gate<boolean> = {
  id: "manifest.userConfigKnown",
  summary: "`userConfig` is a known key of plugin.json.",
  history: [{ since: "2.0.47", value: false }, { since: "2.1.75", value: true }],
  evidence: observed("plugins/manifest-tolerance"),
};

export const missingDependencyDropsPlugin: Gate<boolean> = {
  id: "manifest.missingDependencyDropsPlugin",
  summary: "A plugin does not load while one of its `dependencies` is absent.",
  history: [{ since: "2.0.47", value: true }, { since: "2.1.76", value: false }, { since: "2.1.79", value: true }],
  evidence: observed("plugins/manifest-tolerance"),
};

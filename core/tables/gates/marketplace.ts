import { arrivals, type Gate, observed } from "./gate.ts";

export const marketplaceUnknownEntryKeyTolerated: Gate<boolean> = {
  id: "marketplace.tolerates.unknownEntryKey",
  summary: "A marketplace can be added although one of its entries has a key that the release does not know.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.76", value: true }],
  evidence: observed("plugins/marketplace-tolerance"),
};

export const marketplaceBadSourceTolerated: Gate<boolean> = {
  id: "marketplace.tolerates.badSource",
  summary: "A marketplace can be added although the release cannot read the source of one of its entries.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.120", value: true }],
  evidence: observed("plugins/marketplace-tolerance"),
};

export const marketplaceDotSource: Gate<boolean> = {
  id: "marketplace.dotSource",
  summary: "The source `.` stands for the marketplace's own folder, as `./` always has.",
  history: [{ since: "2.1.120", value: false }, { since: "2.1.163", value: true }],
  evidence: observed("plugins/marketplace-entries"),
};

export const marketplacePluginRoot: Gate<boolean> = {
  id: "marketplace.pluginRoot",
  summary: "A source can be a bare folder name under metadata.pluginRoot.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.239", value: true }],
  evidence: observed("plugins/marketplace-plugin-root"),
};

export const strictFalseConflicts: Gate<boolean> = {
  id: "marketplace.strictFalseConflicts",
  summary: "A plugin with a plugin.json does not load when its entry has strict: false and names components.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("plugins/entries-and-paths"),
};

export const rootEntryLimitsSkills: Gate<boolean> = {
  id: "marketplace.rootEntryLimitsSkills",
  summary:
    "An entry whose source is the marketplace's root loads only the skills that it lists. Earlier all of skills/ loads.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.178", value: true }],
  evidence: observed("plugins/entries-and-paths"),
};

export const entryHookPathKeepsDefaultHooks: Gate<boolean> = {
  id: "marketplace.entryHookPathKeepsDefaultHooks",
  summary: "With no plugin.json, hooks/hooks.json still runs when the entry has a path or an array under hooks.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.198", value: true }],
  evidence: observed("plugins/entries-and-paths"),
};

export const gitUrlWithoutSuffixAccepted: Gate<boolean> = {
  id: "marketplace.gitUrlWithoutSuffix",
  summary: "The url of a plugin's git source need not end in .git.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.72", value: true }],
  evidence: observed("plugins/entries-and-paths"),
};

export const sourceOutsideMarketplaceRefused: Gate<boolean> = {
  id: "marketplace.sourceOutsideRefused",
  summary: "A plugin does not load from a source path that leaves the marketplace's folder.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.251", value: true }],
  evidence: observed("plugins/entries-and-paths"),
};

export const lookalikeMarketplaceNamesRefused: Gate<boolean> = {
  id: "marketplace.lookalikeNamesRefused",
  summary:
    "A marketplace is refused when its name looks official, as claude-plugins does, or has a slash or a letter outside ASCII.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("plugins/entries-and-paths"),
};

export const twoDotsInMarketplaceNameRefused: Gate<boolean> = {
  id: "marketplace.twoDotsInNameRefused",
  summary: "A marketplace is refused when its name contains two dots in a row.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.75", value: true }],
  evidence: observed("plugins/entries-and-paths"),
};

/** Whether a name that Claude Code uses for plugins from no marketplace is refused for one, by that name. */
export const internalMarketplaceNames: ReadonlyMap<string, Gate<boolean>> = new Map(
  Object.entries({ builtin: ["2.1.64", "2.1.67", "2.1.69"], inline: ["2.1.76"] }).map(([name, flips]) => [name, {
    id: `marketplace.internalName.${name}`,
    summary: `A marketplace named ${name} is refused.`,
    history: arrivals("2.1.62", ...flips),
    evidence: observed("plugins/entries-and-paths"),
  }]),
);

function reserved(name: string, gate: Pick<Gate<boolean>, "history" | "evidence">): [string, Gate<boolean>] {
  return [name, {
    id: `marketplace.reserved.${name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())}`,
    summary: `The marketplace name ${name} is reserved for Anthropic.`,
    ...gate,
  }];
}

function reservedSince(since: string | undefined, names: readonly string[]): [string, Gate<boolean>][] {
  const history = [{ since: "2.1.85", value: !since }, ...since ? [{ since, value: true }] : []];
  return names.map((name) => reserved(name, { history, evidence: observed("plugins/marketplace-names") }));
}

/** Whether a marketplace's name is reserved, by that name. */
export const reservedMarketplaceNames: ReadonlyMap<string, Gate<boolean>> = new Map([
  reserved("agent-skills", {
    history: [{ since: "2.0.77", value: true }],
    evidence: observed("plugins/marketplace-tolerance"),
  }),
  ...reservedSince(undefined, [
    "anthropic-marketplace",
    "anthropic-plugins",
    "claude-code-marketplace",
    "claude-code-plugins",
    "claude-plugins-community",
    "claude-plugins-official",
    "knowledge-work-plugins",
    "life-sciences",
  ]),
  ...reservedSince("2.1.140", ["anthropic-agent-skills"]),
  ...reservedSince("2.1.146", ["claude-for-financial-services", "claude-for-legal", "financial-services-plugins"]),
  ...reservedSince("2.1.169", ["claude-community"]),
  ...reservedSince("2.1.205", ["first-party-plugins", "healthcare"]),
]);

function sourceType(name: string, since: string): [string, Gate<boolean>] {
  return [name, {
    id: `marketplace.source.${name}`,
    summary: `A marketplace entry may have a source of the type ${name}.`,
    history: [{ since: "2.0.12", value: false }, { since, value: true }],
    evidence: observed("plugins/source-types"),
  }];
}

/** Whether each type of plugin source that came or went is known, by its name. */
export const marketplaceSourceTypes: ReadonlyMap<string, Gate<boolean>> = new Map([
  ["git-subdir", {
    id: "marketplace.source.gitSubdir",
    summary: "A plugin can be installed from a source of the type git-subdir.",
    history: arrivals("2.1.62", "2.1.64", "2.1.67", "2.1.69"),
    evidence: observed("plugins/entries-and-paths"),
  }],
  ["pip", {
    id: "marketplace.source.pip",
    summary: "A marketplace entry may have a source of the type pip.",
    history: [{ since: "2.1.62", value: true }, { since: "2.1.118", value: false }],
    evidence: observed("plugins/entries-and-paths"),
  }],
  sourceType("archive", "2.1.224"),
  sourceType("command", "2.1.229"),
]);

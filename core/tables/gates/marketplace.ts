import { documented, type Gate, observed } from "./gate.ts";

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
    summary: `A plugin can be installed from a source of the type ${name}.`,
    history: [{ since: "2.0.12", value: false }, { since, value: true }],
    evidence: documented("plugin-marketplaces"),
  }];
}

/** Whether each of the later types of plugin source is known, by its name. */
export const marketplaceSourceTypes: ReadonlyMap<string, Gate<boolean>> = new Map([
  sourceType("archive", "2.1.224"),
  sourceType("command", "2.1.229"),
]);

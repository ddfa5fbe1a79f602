import { nearest } from "../../base/nearest.ts";
import { code } from "../../base/text.ts";
import { isRecord } from "../../base/values.ts";
import type { JsonDocument, JsonPath } from "../../syntax/json.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import * as gates from "../../tables/gates/manifest.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Flaw } from "../not_loaded.ts";
import { mendManifestValue } from "./manifest_edit.ts";
import { lspFlaws } from "../lsp/config.ts";
import { mcpFlaws } from "../mcp/config.ts";
import { withInlineServers } from "../servers/inline.ts";
import * as is from "./manifest_values.ts";
import { userConfig } from "./user_config.ts";

/** What releases accept under one key. */
export interface KeyRules {
  readonly check?: is.ValueCheck;
  /** Without it, every release knows the key. */
  readonly known?: Gate<boolean>;
  /** The key only describes the plugin, and later releases overlook a bad value. */
  readonly metadata?: true;
}

const FROM_MARKETPLACE: KeyRules = { known: gates.marketplaceKeysTolerated };

/** The keys of plugin.json that Muster checks. */
export const MANIFEST_KEYS: ReadonlyMap<string, KeyRules> = new Map(Object.entries<KeyRules>({
  name: { check: is.pluginName },
  version: { check: is.text("1.0.0") },
  description: { check: is.text("What the plugin does"), metadata: true },
  author: { check: is.author, metadata: true },
  homepage: { check: is.url, metadata: true },
  repository: { check: is.text("https://example.com/plugin.git"), metadata: true },
  license: { check: is.text("MIT"), metadata: true },
  keywords: { check: is.list('["review"]', is.text("review")), metadata: true },
  agents: { check: is.paths({ example: "./agents/reviewer.md", endings: [".md"] }) },
  commands: { check: is.paths({ example: "./commands/", inline: "whole" }) },
  skills: { check: is.skillPaths },
  hooks: { check: is.paths({ example: "./hooks/extra.json", endings: [".json"], inline: "anywhere" }) },
  mcpServers: { check: withInlineServers(is.mcpServers, mcpFlaws) },
  lspServers: {
    check: withInlineServers(is.paths({ example: "./.lsp.json", endings: [".json"], inline: "anywhere" }), lspFlaws),
    known: gates.lspServersKeyKnown,
  },
  outputStyles: { check: is.paths({ example: "./styles/" }), known: gates.outputStylesKeyKnown },
  settings: { check: is.object('{ "agent": "lead" }'), known: gates.settingsKeyKnown },
  dependencies: { check: is.list('["name@marketplace"]', is.dependency), known: gates.dependenciesKeyKnown },
  userConfig: { check: userConfig, known: gates.userConfigKeyKnown },
  channels: { check: is.list('[{ "server": "chat" }]', is.channel), known: gates.channelsKeyKnown },
  defaultEnabled: {
    check: (value, path, release) =>
      is.flag(value, path, release).filter(() => release.read(gates.defaultEnabledKeyKnown)),
    known: gates.unknownManifestKeysTolerated,
  },
  category: FROM_MARKETPLACE,
  id: FROM_MARKETPLACE,
  source: FROM_MARKETPLACE,
  strict: FROM_MARKETPLACE,
  tags: FROM_MARKETPLACE,
}));

/** The keys and values of a well-formed plugin.json that a release refuses. */
export function contentFlaws(json: JsonDocument, release: Release): Flaw[] {
  const locate = (bad: is.BadValue): Flaw => locateBadValue(json, [], bad);
  if (!isRecord(json.value)) return is.wrongType(json.value, [], "an object", '{ "name": "my-plugin" }').map(locate);

  // `name` is the one key that is checked when absent.
  return Object.entries({ name: undefined, ...json.value }).flatMap(([key, value]) => {
    const rules = MANIFEST_KEYS.get(key);
    if (!rules || rules.known && !release.read(rules.known)) {
      return release.read(gates.unknownManifestKeysTolerated) ? [] : [unknownKey(json, key, rules?.known)];
    }
    const bad = rules.check?.(value, [key], release) ?? [];
    if (bad.length === 0 || !rules.metadata) return bad.map(locate);
    const worksWith = gates.malformedMetadataTolerated;
    return release.read(worksWith) ? [] : bad.map((each) => locate({ ...each, worksWith }));
  });
}

/** A bad value as a flaw. `root` leads to the manifest within the file. */
export function locateBadValue(json: JsonDocument, root: JsonPath, bad: is.BadValue): Flaw {
  const { path, reason, advice, worksWith } = bad;
  const edits = mendManifestValue(json, root, path);
  // A value that later releases take as it is changes nothing on them when it is mended.
  const fix = edits && { edits, safe: worksWith !== undefined };
  return { extent: json.valueExtent([...root, ...path]), reason, help: orTarget(advice, worksWith), fix };
}

function unknownKey(json: JsonDocument, key: string, known: Gate<boolean> | undefined): Flaw {
  const meant = known ? undefined : nearest(key, MANIFEST_KEYS.keys());
  return {
    extent: json.keyExtent([key]),
    reason: `the key ${code(key)} is not one that this release knows`,
    help: meant ? `remove it, or write ${code(meant)} if that was meant` : orTarget(
      "remove it",
      known ?? gates.unknownManifestKeysTolerated,
    ),
  };
}

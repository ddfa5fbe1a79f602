import { mendManifestValue } from "../fix/manifest.ts";
import type { Gate } from "../gates/gate.ts";
import * as gates from "../gates/manifest.ts";
import { nearest } from "../nearest.ts";
import type { JsonDocument } from "../parse/json.ts";
import type { Release } from "../releases/release.ts";
import { code } from "../report/text.ts";
import { isRecord } from "../values.ts";
import type { ManifestFlaw } from "./manifest.ts";
import * as is from "./manifest_values.ts";

interface KeyRules {
  readonly check?: is.ValueCheck;
  /** Without it, every release knows the key. */
  readonly known?: Gate<boolean>;
  /** The key only describes the plugin, and later releases overlook a bad value. */
  readonly metadata?: true;
}

const FROM_MARKETPLACE: KeyRules = { known: gates.marketplaceKeysTolerated };

const KEYS: ReadonlyMap<string, KeyRules> = new Map(Object.entries<KeyRules>({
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
  mcpServers: { check: is.mcpServers },
  lspServers: {
    check: is.paths({ example: "./.lsp.json", endings: [".json"], inline: "anywhere" }),
    known: gates.lspServersKeyKnown,
  },
  outputStyles: { check: is.paths({ example: "./styles/" }), known: gates.outputStylesKeyKnown },
  settings: { check: is.object('{ "agent": "lead" }'), known: gates.settingsKeyKnown },
  dependencies: { check: is.list('["name@marketplace"]', is.dependency), known: gates.dependenciesKeyKnown },
  userConfig: { check: is.userConfig, known: gates.userConfigKeyKnown },
  channels: { check: is.list('[{ "server": "chat" }]'), known: gates.channelsKeyKnown },
  category: FROM_MARKETPLACE,
  id: FROM_MARKETPLACE,
  source: FROM_MARKETPLACE,
  strict: FROM_MARKETPLACE,
  tags: FROM_MARKETPLACE,
}));

/** The keys and values of a well-formed plugin.json that a release refuses. */
export function contentFlaws(json: JsonDocument, release: Release): ManifestFlaw[] {
  const locate = ({ path, cause, advice, worksWith }: is.BadValue): ManifestFlaw => {
    const edits = mendManifestValue(json, path);
    // A value that later releases take as it is changes nothing on them when it is mended.
    const fix = edits && { edits, safe: worksWith !== undefined };
    return { extent: json.valueExtent(path), cause, help: is.orTarget(advice, worksWith), fix };
  };
  if (!isRecord(json.value)) return is.wrongType(json.value, [], "an object", '{ "name": "my-plugin" }').map(locate);

  // `name` is the one key that is judged when absent.
  return Object.entries({ name: undefined, ...json.value }).flatMap(([key, value]) => {
    const rules = KEYS.get(key);
    if (!rules || rules.known && !release.read(rules.known)) {
      return release.read(gates.unknownManifestKeysTolerated) ? [] : [unknownKey(json, key, rules?.known)];
    }
    const bad = rules.check?.(value, [key], release) ?? [];
    if (bad.length === 0 || !rules.metadata) return bad.map(locate);
    const worksWith = gates.malformedMetadataTolerated;
    return release.read(worksWith) ? [] : bad.map((each) => locate({ ...each, worksWith }));
  });
}

function unknownKey(json: JsonDocument, key: string, known: Gate<boolean> | undefined): ManifestFlaw {
  const meant = known ? undefined : nearest(key, KEYS.keys());
  return {
    extent: json.keyExtent([key]),
    cause: `the key ${code(key)} is not known`,
    help: meant
      ? `remove it, or write ${code(meant)} if that was meant`
      : is.orTarget("remove it", known ?? gates.unknownManifestKeysTolerated),
  };
}

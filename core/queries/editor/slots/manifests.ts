import { ENTRY_KEYS } from "../../../model/marketplaces/flaws.ts";
import { marketplaceIn, sourceFolder } from "../../../model/marketplaces/marketplace.ts";
import { GIT_TYPES, REQUIRED_KEYS } from "../../../model/marketplaces/source.ts";
import { type KeyRules, MANIFEST_KEYS } from "../../../model/plugins/manifest_keys.ts";
import { flag, PERSON_KEYS } from "../../../model/plugins/manifest_values.ts";
import { OPTION_KEYS, OPTION_TYPES, OPTIONAL } from "../../../model/plugins/user_config.ts";
import { optionChoicesKnown } from "../../../tables/gates/manifest.ts";
import { marketplacePluginRoot, marketplaceSourceTypes } from "../../../tables/gates/marketplace.ts";
import type { Context } from "../context.ts";
import {
  MANIFEST_MEANINGS,
  MARKETPLACE_MEANINGS,
  OPTION_MEANINGS,
  PERSON_MEANINGS,
  SOURCE_MEANINGS,
} from "../meanings/plugins.ts";
import { filesBy, type Locate } from "../names/files.ts";
import { PLUGIN_SERVERS } from "../names/servers.ts";
import { objectOf, one, oneOf, since, type Slot, type SlotOf, SWITCH } from "../terms.ts";
import { HOOKS } from "./hooks.ts";
import { LSP_SERVERS, MCP_SERVERS } from "./servers.ts";
import { PLUGIN_SETTINGS } from "./settings.ts";

const [PLUGINS, MARKETPLACES] = ["plugins-reference", "plugin-marketplaces"];

const PERSON = objectOf(Object.keys(PERSON_KEYS), PLUGINS, PERSON_MEANINGS);

const OPTION = objectOf(OPTION_KEYS, PLUGINS, OPTION_MEANINGS, (key) => ({
  has: since(key === "options" ? optionChoicesKnown : undefined),
  slot: key === "type"
    ? oneOf(OPTION_TYPES, "A type of option.", () => ({ page: PLUGINS }))
    : OPTIONAL.get(key) === flag
    ? SWITCH
    : undefined,
}));

const CHANNEL = objectOf(["server"], PLUGINS, { server: "One of the plugin's MCP servers." }, () => ({
  slot: { read: one(PLUGIN_SERVERS) },
}));

function pluginKeys(keys: ReadonlyMap<string, KeyRules>, page: string, locate: Locate, source?: SlotOf): Slot {
  const path: Slot = { read: one(filesBy(locate)) };
  const slots: Readonly<Record<string, SlotOf | undefined>> = {
    author: PERSON,
    agents: path,
    commands: path,
    skills: path,
    outputStyles: path,
    hooks: { ...HOOKS, ...path },
    mcpServers: { ...MCP_SERVERS, ...path },
    lspServers: { ...LSP_SERVERS, ...path },
    settings: PLUGIN_SETTINGS,
    userConfig: { member: OPTION },
    channels: { item: CHANNEL },
    defaultEnabled: SWITCH,
    strict: SWITCH,
    source,
  };
  return objectOf(keys.keys(), page, MANIFEST_MEANINGS, (key) => {
    const { check, known } = keys.get(key)!;
    // What Muster has no check for is only tolerated there.
    const isTolerated = !check && !slots[key] || key === "strict" && !source;
    return { slot: slots[key], has: since(known), inert: isTolerated ? "releases only tolerate it" : undefined };
  });
}

/** A plugin.json. */
export const MANIFEST: Slot = pluginKeys(MANIFEST_KEYS, PLUGINS, (path, { plugin }) => plugin?.folder.at(path));

const SOURCE_TYPES = oneOf([...REQUIRED_KEYS.keys()], "A type of source.", (type) => ({
  has: since(marketplaceSourceTypes.get(type)),
  page: MARKETPLACES,
}));

const folderOf: Locate = (source, { file }) =>
  sourceFolder(file.at("../.."), marketplaceIn(file.at("../.."))?.json.value, source);

const SOURCE: SlotOf = (valueOf) => {
  const type = valueOf("source") ?? "";
  const keys = ["source", ...REQUIRED_KEYS.get(type) ?? [], ...GIT_TYPES.includes(type) ? ["ref", "sha"] : []];
  return {
    ...objectOf(keys, MARKETPLACES, SOURCE_MEANINGS, (key) => ({ slot: key === "source" ? SOURCE_TYPES : undefined })),
    read: one(filesBy(folderOf)),
  };
};

const ENTRY: SlotOf = (valueOf) => {
  const locate = (path: string, context: Context): ReturnType<Locate> => {
    const source = valueOf("source");
    return source === undefined ? undefined : folderOf(source, context)?.at(path);
  };
  return pluginKeys(ENTRY_KEYS, MARKETPLACES, locate, SOURCE);
};

const METADATA = objectOf(["pluginRoot", "description", "version"], MARKETPLACES, MARKETPLACE_MEANINGS, (key) => ({
  has: since(key === "pluginRoot" ? marketplacePluginRoot : undefined),
}));

const IN_MARKETPLACE: Readonly<Record<string, Slot>> = {
  name: {},
  owner: PERSON,
  plugins: { item: ENTRY },
  metadata: METADATA,
};

/** A marketplace.json. */
export const MARKETPLACE: Slot = objectOf(Object.keys(IN_MARKETPLACE), MARKETPLACES, MARKETPLACE_MEANINGS, (key) => ({
  slot: IN_MARKETPLACE[key],
}));

import { listed } from "../../../base/text.ts";
import { isRuleList } from "../../../model/permissions/written_rules.ts";
import { isTooNew, keysInside } from "../../../model/settings/keys.ts";
import { MODE_GATES } from "../../../model/settings/scopes.ts";
import { keyArrivals } from "../../../tables/gates/settings_keys.ts";
import { pluginSettingsSetAgent } from "../../../tables/gates/plugin_settings.ts";
import { manualDefaultMode } from "../../../tables/gates/settings.ts";
import { MANUAL_MODE } from "../../../tables/permission_modes.ts";
import {
  COMMAND_SETTINGS,
  type SettingsKey,
  type SettingsScope,
  type SettingType,
} from "../../../tables/settings_keys.ts";
import { SETTING_MEANINGS } from "../meanings/settings.ts";
import { MAIN_AGENTS } from "../names/agents.ts";
import { modelSlot } from "../names/models.ts";
import { PROJECT_SERVERS, SERVER_IDS } from "../names/servers.ts";
import { OUTPUT_STYLES, SKILL_IDS } from "../names/skills.ts";
import { permissionRule } from "../names/tools.ts";
import { commandLine } from "../prose.ts";
import { fixed, objectOf, one, oneOf, type Reader, since, type Slot, SWITCH, type Term } from "../terms.ts";
import { HOOKS } from "./hooks.ts";

const PAGE = "settings-reference";

const SERVER_LIST: Slot = {
  item: objectOf(
    ["serverName"],
    PAGE,
    { serverName: "The name of an MCP server." },
    () => ({ slot: { read: one(SERVER_IDS) } }),
  ),
};

/** The settings whose values name something. */
const NAMING: ReadonlyMap<string, Slot> = new Map<string, Slot>([
  ["agent", { read: one(MAIN_AGENTS) }],
  ["hooks", HOOKS],
  ["outputStyle", { read: one(OUTPUT_STYLES) }],
  ["skillOverrides", { keys: SKILL_IDS }],
  ...["model", "advisorModel", "availableModels", "fallbackModel"].map((key) => [key, modelSlot()] as const),
  ...["enabledMcpjsonServers", "disabledMcpjsonServers"].map((key) => [key, { read: one(PROJECT_SERVERS) }] as const),
  ...["allowedMcpServers", "deniedMcpServers"].map((key) => [key, SERVER_LIST] as const),
  ...COMMAND_SETTINGS.map((path) => [path.join("."), { read: commandLine }] as const),
]);

const NOUNS: Readonly<Record<string, string>> = {
  scalar: "a string",
  strings: "an array of strings",
  array: "an array",
  object: "an object",
};

/** Settings of one scope. `rule` reads a permission rule. */
export function settingsSlot(scope: SettingsScope, rule: Reader = permissionRule()): Slot {
  function inside(parent: readonly string[]): Slot {
    const keys = keysInside(parent);
    if (keys.length > 0) return { keys: fixed(keys.map(keyTerm)) };
    // The table lists the keys of `statusLine`, and not those of the objects that are like it.
    const command = NAMING.get([...parent, "command"].join("."));
    return command ? { member: command } : {};
  }

  function slotOf({ path, type, each }: SettingsKey): Slot {
    const steps = path.split(".");
    if (steps.length === 2 && isRuleList([...steps, 0])) return { item: { read: rule } };
    const members = type === "object" && each && valuesOf(path, each);
    return { ...inside(steps), ...valuesOf(path, type), ...members && { member: members }, ...NAMING.get(path) };
  }

  function valuesOf(path: string, type: SettingType): Slot | undefined {
    if (typeof type === "string") return type.startsWith("boolean") ? SWITCH : undefined;
    const gateOf = (mode: string): Term["has"] =>
      since(
        mode === MANUAL_MODE
          ? manualDefaultMode
          : ["project", "local"].includes(scope)
          ? MODE_GATES.get(mode)
          : undefined,
      );
    return oneOf(type, `A value of \`${path}\`.`, (value) => ({
      page: PAGE,
      has: path === "permissions.defaultMode" ? gateOf(value) : undefined,
    }));
  }

  function keyTerm(key: SettingsKey): Term {
    const { path, type, scopes, old } = key;
    const takes = typeof type === "string"
      ? NOUNS[type] ?? `a ${type}`
      : listed(type.map((value) => `\`${value}\``), "or");
    const home = scopes?.length
      ? `${listed(scopes.filter((each) => each !== "flag"), "or")} settings`
      : "`~/.claude.json`";
    return {
      name: path.slice(path.lastIndexOf(".") + 1),
      kind: "key",
      what: `${SETTING_MEANINGS[path] ?? "A setting."} It takes ${takes}.`,
      page: `${PAGE}#${path.toLowerCase().replaceAll(".", "-")}`,
      inert: scopes?.includes(scope) === false ? `it counts only in ${home}` : undefined,
      has: (release) => !isTooNew(key, release),
      isUndated: !old && !keyArrivals.has(path),
      slot: () => slotOf(key),
    };
  }
  return inside([]);
}

/** A plugin's own settings, of which only the main agent counts. */
export const PLUGIN_SETTINGS: Slot = objectOf(
  ["agent"],
  "plugins-reference",
  { agent: "The agent that runs the main conversation while the plugin is enabled." },
  (key) => ({ has: since(pluginSettingsSetAgent), slot: NAMING.get(key) }),
);

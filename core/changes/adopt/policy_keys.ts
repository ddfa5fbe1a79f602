import { sameData } from "../../base/same_data.ts";
import { code, listed } from "../../base/text.ts";
import { asText, entriesOf, isRecord, itemsOf, valueAt } from "../../base/values.ts";
import { SERVERS_FILE } from "../../generate/derived/servers.ts";
import { ruleFault } from "../../generate/spec/schema.ts";
import { jsonOf } from "../../model/parsed.ts";
import { RULE_LISTS } from "../../model/permissions/written_rules.ts";
import type { Entry } from "../../source/entry.ts";
import { isAgentRule, parsePermissionRule } from "../../syntax/permission.ts";
import { CONCURRENCY_VARIABLE, DEPTH_VARIABLE } from "../../tables/gates/limits.ts";
import { ownJson } from "./own_json.ts";
import type { SpecKeys } from "./plugin_keys.ts";

/** Keys of a spec, and what the person should know about them. */
export interface Taken {
  readonly keys: SpecKeys;
  readonly notes: readonly string[];
}

/** These name a project's own scripts, agents, servers and plugins, so they mean nothing in another project. */
const PROJECT_ONLY = [
  "agent",
  "hooks",
  "enabledPlugins",
  "extraKnownMarketplaces",
  "enabledMcpjsonServers",
  "disabledMcpjsonServers",
];

/** The servers of a plugin's `.mcp.json`, when the spec can hold all that the file says. */
export function serverKeys(plugin: Entry): SpecKeys {
  const file = plugin.at(SERVERS_FILE);
  const mcp = !file.stat?.link && isRecord(jsonOf(file)?.value) && serversIn(ownJson(file)!);
  return mcp ? { mcp } : {};
}

/** The servers in the content of a `.mcp.json`, unless it has none, or has anything else. */
export function serversIn(content: Record<string, unknown>): Record<string, unknown> | undefined {
  const { mcpServers, ...others } = content;
  const servers = mcpServers === undefined ? others : Object.keys(others).length === 0 ? mcpServers : undefined;
  const isServer = (server: unknown): boolean =>
    isRecord(server) && ("command" in server || "url" in server) && !("agents" in server);
  const all = entriesOf(servers);
  return all.length > 0 && all.every(([, server]) => isServer(server)) ? Object.fromEntries(all) : undefined;
}

/** The policy in a project's shared settings, and in a `managed-settings.json` beside them. The files stay as they are. */
export function policyKeys(project: Entry): Taken {
  const written = jsonOf(project.at(".claude/settings.json"))?.value;
  const stay: string[] = [];
  const rules = RULE_LISTS.map((list) => {
    const all = itemsOf(valueAt(written, "permissions", list));
    stay.push(...all.filter((rule) => !isPortable(rule)).map((rule) => code(asText(rule))));
    return [list, all.filter(isPortable)] as const;
  });
  stay.push(...PROJECT_ONLY.filter((key) => valueAt(written, key) !== undefined).map(code));

  const env = entriesOf(valueAt(written, "env")).filter(([name, value]) =>
    typeof value !== "object" && name !== DEPTH_VARIABLE && name !== CONCURRENCY_VARIABLE
  );
  const settings = withoutEmpty({
    ...without(written, ["$schema", "env", ...PROJECT_ONLY]),
    permissions: without(valueAt(written, "permissions"), RULE_LISTS),
  }, ["permissions"]);
  const managed = Object.fromEntries(
    entriesOf(jsonOf(project.at("managed-settings.json"))?.value)
      .filter(([key, value]) => key !== "$schema" && !sameData(value, valueAt(settings, key))),
  );
  const all = { ...Object.fromEntries(rules), env: Object.fromEntries(env), settings, managed };
  const keys = withoutEmpty(all, Object.keys(all));
  const notes = [
    Object.keys(keys).length > 0 &&
    `The project's policy is copied into muster.yaml, under ${listed(Object.keys(keys).map(code))}.`,
    stay.length > 0 && `These stay in .claude/settings.json alone: ${listed(stay)}.`,
    project.at(SERVERS_FILE).stat &&
    `The servers in ${SERVERS_FILE} stay in the project: in a plugin their tools would get other names, ` +
      "which the project's rules would not match.",
  ];
  return { keys, notes: notes.filter((note) => typeof note === "string") };
}

/** Whether a spec can hold a rule, and it means the same there. One that names an agent is about the project's own. */
function isPortable(text: unknown): text is string {
  if (typeof text !== "string" || ruleFault(text)) return false;
  const rule = parsePermissionRule(text)!;
  return !isAgentRule(rule) || rule.specifier === undefined;
}

function without(value: unknown, keys: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(entriesOf(value).filter(([key]) => !keys.includes(key)));
}

function withoutEmpty(record: Record<string, unknown>, keys: readonly string[]): Record<string, unknown> {
  return without(record, keys.filter((key) => Object.keys(record[key] as object).length === 0));
}

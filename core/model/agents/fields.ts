import { splitTools } from "../../syntax/tool_list.ts";
import { disallowedToolsField, pluginDisallowedTools } from "../../tables/gates/tools.ts";
import type { Release } from "../../tables/releases/release.ts";
import { toolOf } from "../../tables/tools.ts";
import { type Agent, type AgentFile, declaredTools, loadedWith } from "./agent.ts";

/** The keys that some release reads in an agent file. */
export const AGENT_KEYS: readonly string[] = (
  "name description tools disallowedTools model permissionMode maxTurns skills mcpServers hooks memory background " +
  "effort isolation color initialPrompt omitClaudeMd"
).split(" ");

/** Whether a field holds something. */
export function isSet({ fields }: Agent, key: string): boolean {
  const value = fields.get(key);
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : !!value && value !== "false";
}

/** The entries of `disallowedTools`, on a release that honours the field. */
export function disallowedEntries(agent: Agent, release: Release): string[] {
  const entries = splitTools(agent.fields.get("disallowedTools"));
  return entries.length > 0 && release.read(agent.plugin ? pluginDisallowedTools : disallowedToolsField) ? entries : [];
}

/** Whether `tools` lets an agent have a tool, by naming it or by being absent. */
export function offers(agent: Agent, tool: string): boolean {
  return declaredTools(agent)?.some((entry) => toolOf(entry) === tool) ?? true;
}

/** The entries of `tools` such as `Agent(a, b)`, with the names between their parentheses. */
export function spawnLists(file: AgentFile, release: Release): { entry: string; names: string[] }[] {
  const agent = loadedWith(file, release, "Agent(", "Task(");
  return (agent && declaredTools(agent) || []).flatMap((entry) => {
    const inside = /^(?:Agent|Task)\((.*)\)$/s.exec(entry)?.[1];
    const names = inside?.split(",").map((name) => name.trim()).filter((name) => name && name !== "*") ?? [];
    return names.length > 0 ? [{ entry, names }] : [];
  });
}

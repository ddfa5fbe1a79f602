import { once } from "../../../base/once.ts";
import type { Extent } from "../../../base/position.ts";
import { textAt } from "../../../base/values.ts";
import { type Agent, declaredTools } from "../../../model/agents/agent.ts";
import { jsonOf } from "../../../model/parsed.ts";
import type { Entry } from "../../../source/entry.ts";
import { findBlock } from "../../../syntax/frontmatter_block.ts";
import { splitTools } from "../../../syntax/tool_list.ts";
import { disallowedToolsField, pluginDisallowedTools } from "../../../tables/gates/tools.ts";
import { perRelease, type Release } from "../../../tables/releases/release.ts";
import { toolOf } from "../../../tables/tools.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { type AgentSubject, fieldExtent, loaded, writtenField, writtenFields } from "./_agents.ts";

/** The keys that some release reads in an agent file. */
export const AGENT_KEYS: readonly string[] = (
  "name description tools disallowedTools model permissionMode maxTurns skills mcpServers hooks memory background " +
  "effort isolation color initialPrompt omitClaudeMd"
).split(" ");

const fold = (key: string): string => key.toLowerCase().replace(/[-_ ]/g, "");
const BY_FOLDED = new Map([...AGENT_KEYS.map((key) => [fold(key), key] as const), ["allowedtools", "tools"]]);

/** The agent key that a key spells but for case and separators, or under the name that skills use. */
export function keySpelledBy(key: string): string | undefined {
  return BY_FOLDED.get(fold(key));
}

/** The agent that a release loads, if its file holds one of these texts. Other files read no gate. */
export function loadedWith(subject: AgentSubject, release: Release, ...texts: string[]): Agent | undefined {
  return texts.some((text) => subject.file.text?.includes(text)) ? loaded(subject, release) : undefined;
}

/** A key's line and those that continue it. */
export function fieldSpan(file: Entry, key: string): Extent | undefined {
  const field = writtenField(file, key);
  if (!field) return undefined;
  const next = writtenFields(file).find(({ keyExtent }) => keyExtent.start > field.keyExtent.start);
  return {
    start: field.keyExtent.end,
    end: next?.keyExtent.start ?? findBlock(file.text!)?.end ?? field.valueExtent.end,
  };
}

/** Where an entry of a list field is written, if it is written as it reads. */
export function entryExtent(file: Entry, key: string, entry: string): Extent | undefined {
  const span = fieldSpan(file, key);
  if (!span) return undefined;
  const text = file.text!.slice(span.start, span.end);
  for (let at = text.indexOf(entry, 1); at >= 0; at = text.indexOf(entry, at + 1)) {
    const stands = /[\s,"'[(]/.test(text[at - 1]) && /[\s,"'\]()]/.test(text[at + entry.length] ?? " ");
    if (stands) return { start: span.start + at, end: span.start + at + entry.length };
  }
}

/** The place to point at for an entry: itself, else its key's line. */
export function entryPlace(file: Entry, key: string, entry: string): Extent | undefined {
  return entryExtent(file, key, entry) ?? fieldExtent(file, key);
}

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

/** The entries of `tools` such as `Agent(a, b)`, with the names between their brackets. */
export const spawnLists: (subject: AgentSubject, release: Release) => { entry: string; names: string[] }[] = perRelease(
  (subject: AgentSubject, release) => {
    const agent = loadedWith(subject, release, "Agent(", "Task(");
    return (agent && declaredTools(agent) || []).flatMap((entry) => {
      const inside = /^(?:Agent|Task)\((.*)\)$/s.exec(entry)?.[1];
      const names = inside?.split(",").map((name) => name.trim()).filter((name) => name && name !== "*") ?? [];
      return names.length > 0 ? [{ entry, names }] : [];
    });
  },
);

const SAYS_MAIN = /\b(?:as|runs) the main (?:agent|conversation|thread|session)\b|--agent\b/i;

const mainAgentNames = once(({ settingsFiles, plugins }: Workspace) =>
  [...settingsFiles.map(({ json }) => json), ...plugins.map(({ folder }) => jsonOf(folder.at("settings.json")))]
    .flatMap((json) => textAt(json?.value, "agent") ?? [])
);

/** Whether the files show that an agent is meant to run the main conversation. */
export function isMainAgent(agent: Agent, workspace: Workspace): boolean {
  return agent.fields.has("initialPrompt") || SAYS_MAIN.test(agent.description) ||
    mainAgentNames(workspace).some((name) => agent.id === name || agent.id.endsWith(`:${name}`));
}

import { splitTools } from "../../syntax/tool_list.ts";
import * as gates from "../../tables/gates/agent_fields.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import { folderAgentModelIds } from "../../tables/gates/models.ts";
import { disallowedToolsField, pluginDisallowedTools } from "../../tables/gates/tools.ts";
import { MANUAL_MODE, PERMISSION_MODES } from "../../tables/permission_modes.ts";
import type { Release } from "../../tables/releases/release.ts";
import { toolOf } from "../../tables/tools.ts";
import { type Agent, type AgentFile, declaredTools, loadedWith } from "./agent.ts";

/** What releases make of one key of an agent's frontmatter. A gate that is absent is always open. */
export interface AgentField {
  readonly exists?: Gate<boolean>;
  /** Stands in for `exists` in a plugin's agent. `false` when no release reads the key there. */
  readonly inPlugin?: Gate<boolean> | false;
  readonly inMain?: Gate<boolean>;
  /** Whether a project's agent loses it in a folder that was never trusted. */
  readonly needsTrust?: Gate<boolean>;
  /** The values that it takes, where not every text will do. */
  readonly values?: readonly string[];
  /** What else it takes, with a name for that. */
  readonly also?: { readonly pattern: RegExp; readonly name: string };
}

/** The aliases of models. */
export const MODEL_FAMILIES: readonly string[] = ["sonnet", "opus", "haiku", "fable"];

const MODELS = [...MODEL_FAMILIES, "inherit"];
const FIRST_MODELS: readonly unknown[] = ["sonnet", "opus", "haiku", "inherit"];
// Providers and gateways name models freely, so any one word with a digit, dash or path passes.
const MODEL_ID = new RegExp(`^(?:${MODELS.join("|")}|default|best|opusplan|[^\\s\\d/:-]*[\\d/:-]\\S*)$`, "i");
const SWITCH = ["true", "false"];

/** Every key that some release reads in an agent file. */
export const AGENT_FIELDS: ReadonlyMap<string, AgentField> = new Map(Object.entries<AgentField>({
  name: {},
  description: {},
  tools: {},
  disallowedTools: { exists: disallowedToolsField, inPlugin: pluginDisallowedTools },
  model: { values: MODELS, also: { pattern: MODEL_ID, name: "a full model id" } },
  permissionMode: {
    exists: gates.permissionModeField,
    inPlugin: false,
    values: [...PERMISSION_MODES, MANUAL_MODE],
  },
  effort: {
    inPlugin: gates.pluginEffortAndMaxTurns,
    values: ["low", "medium", "high", "xhigh", "max"],
    also: { pattern: /^\d+$/, name: "a number" },
  },
  maxTurns: {
    inPlugin: gates.pluginEffortAndMaxTurns,
    values: [],
    also: { pattern: /^[1-9]\d*$/, name: "a whole number above zero" },
  },
  skills: { exists: gates.skillsField },
  memory: { exists: gates.memoryField, values: ["user", "project", "local"] },
  isolation: { exists: gates.isolationField, values: ["worktree", "remote"] },
  background: { exists: gates.backgroundField, values: SWITCH },
  omitClaudeMd: { exists: gates.omitClaudeMdField, values: SWITCH },
  initialPrompt: { exists: gates.initialPromptField },
  hooks: {
    exists: gates.hooksField,
    inPlugin: false,
    inMain: gates.mainAgentHooks,
    needsTrust: gates.projectHooksNeedTrust,
  },
  mcpServers: { inPlugin: false, inMain: gates.mainAgentMcpServers, needsTrust: gates.projectMcpServersNeedTrust },
  color: {},
}));

/** The keys of {@link AGENT_FIELDS}. */
export const AGENT_KEYS: readonly string[] = [...AGENT_FIELDS.keys()];

/** Whether an agent is a plugin's, and no release reads this key there. */
export function isIgnoredInPlugin({ scope }: Agent, key: string): boolean {
  return scope === "plugin" && AGENT_FIELDS.get(key)?.inPlugin === false;
}

/** The gate that keeps a release from acting on a field as the agent writes it, if one does. */
export function closedGate(agent: Agent, key: string, release: Release): Gate<boolean> | undefined {
  const gate = gateOf(agent, key);
  return gate && !release.read(gate) ? gate : undefined;
}

/** The gate on which a field depends, as an agent writes it. */
export function gateOf(
  { scope, fields, file }: Pick<Agent, "scope" | "fields" | "file">,
  key: string,
): Gate<boolean> | undefined {
  const { exists, inPlugin } = AGENT_FIELDS.get(key) ?? {};
  if (scope === "plugin") return inPlugin === false ? undefined : inPlugin ?? exists;
  if (key === "permissionMode" && fields.get(key) === MANUAL_MODE) return gates.manualPermissionMode;
  if (key === "model" && file && !FIRST_MODELS.includes(fields.get(key))) return folderAgentModelIds;
  return exists;
}

/** Whether an agent has a field only in a folder that the person has trusted. */
export function needsTrust({ scope }: Agent, key: string, release: Release): boolean {
  const gate = AGENT_FIELDS.get(key)?.needsTrust;
  return gate !== undefined && scope === "project" && release.read(gate);
}

/** Whether an agent's value for a key is one that the key takes. */
export function hasKnownValue({ fields }: Agent, key: string): boolean {
  const { values, also } = AGENT_FIELDS.get(key) ?? {};
  const value = fields.get(key);
  if (!values) return true;
  return typeof value !== "object" && (values.includes(String(value)) || !!also?.pattern.test(String(value)));
}

/** Whether a field holds something. */
export function isSet({ fields }: Agent, key: string): boolean {
  const value = fields.get(key);
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : !!value && value !== "false";
}

/** The entries of `disallowedTools`, on a release that honours the field. */
export function disallowedEntries(agent: Agent, release: Release): string[] {
  const entries = splitTools(agent.fields.get("disallowedTools"));
  return entries.length > 0 && !closedGate(agent, "disallowedTools", release) ? entries : [];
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

/** Whether `background: true` keeps an agent out of the foreground. */
export function isAlwaysInBackground(agent: Agent, release: Release): boolean {
  const value = agent.fields.get("background");
  return (value === true || value === "true") && !closedGate(agent, "background", release);
}

/** Whether `memory` gives an agent a folder and the file tools, supposing that auto memory is on. */
export function hasMemory(agent: Agent, release: Release): boolean {
  return hasKnownValue(agent, "memory") && !closedGate(agent, "memory", release);
}

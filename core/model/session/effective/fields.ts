import { opusOverridesEffort } from "../../../tables/gates/models.ts";
import type { Release } from "../../../tables/releases/release.ts";
import type { Agent } from "../../agents/agent.ts";
import { AGENT_FIELDS, closedGate, hasKnownValue, isIgnoredInPlugin, isSet, needsTrust } from "../../agents/fields.ts";
import { setting } from "../../settings/settings.ts";
import { type RunMode, type Surroundings, switchedOn } from "./context.ts";
import { effectiveModel } from "./model.ts";

/** Whether a field of the frontmatter takes effect. */
export interface FieldEffect {
  /** The key in the frontmatter. */
  readonly field: string;
  /** `false` when Claude Code ignores it. */
  readonly applies: boolean;
  /** Why it takes effect or does not, as a clause. */
  readonly reason: string;
}

const EFFECTS: Readonly<Record<string, string>> = {
  effort: "it replaces the session's effort",
  maxTurns: "it limits the agent's turns",
  skills: "each skill that exists and that the model may invoke is loaded in full",
  memory: "the agent keeps notes between sessions",
  isolation: "the agent works in a copy of the repository",
  omitClaudeMd: "the agent does not get the project's CLAUDE.md",
  initialPrompt: "it is sent as the first turn",
  hooks: "they run while the agent does",
  mcpServers: "they add their tools",
};

/** A field's effect. `needsTrust` is set when it holds only in a folder that the person has trusted. */
export type TrustedEffect = FieldEffect & { readonly needsTrust?: true };

/** The effect of each field that the agent has, besides those for tools, model, permission mode and background. */
export function effectiveFields(agent: Agent, session: Surroundings, mode: RunMode, release: Release): TrustedEffect[] {
  return Object.keys(EFFECTS).flatMap((field) => fieldEffect(field, agent, session, mode, release) ?? []);
}

/** The effect of one of those fields, or `undefined` when the agent does not have it. */
export function fieldEffect(
  field: string,
  agent: Agent,
  session: Surroundings,
  mode: RunMode,
  release: Release,
): TrustedEffect | undefined {
  if (!agent.fields.has(field) || !Object.hasOwn(EFFECTS, field)) return undefined;
  const obstacle = obstacleTo(field, agent, session, mode, release);
  if (obstacle) return { field, applies: false, reason: obstacle };
  const does = EFFECTS[field];
  if (needsTrust(agent, field, release)) {
    return { field, applies: true, needsTrust: true, reason: `${does}, but only once the folder is trusted` };
  }
  return { field, applies: true, reason: does };
}

function obstacleTo(
  field: string,
  agent: Agent,
  session: Surroundings,
  mode: RunMode,
  release: Release,
): string | undefined {
  if (isIgnoredInPlugin(agent, field)) return "it is ignored in a plugin agent";
  const { inMain, inPlugin } = AGENT_FIELDS.get(field)!;
  const gate = closedGate(agent, field, release);
  if (gate) return gate === inPlugin ? "it is ignored in a plugin agent" : "the release does not know the field";
  if (field === "mcpServers" && !Array.isArray(agent.fields.get(field))) return "its value is not a list";
  if (!isSet(agent, field) || !hasKnownValue(agent, field)) return "its value turns nothing on";
  if (mode === "main" && inMain && !release.read(inMain)) return "it is ignored in the main agent";
  if (field === "initialPrompt" && mode !== "main") return "it is sent only when this is the main agent";
  if (field === "memory") {
    const off = setting(session.settings, "autoMemoryEnabled") === false ||
      switchedOn(session, "CLAUDE_CODE_DISABLE_AUTO_MEMORY");
    if (off) return "auto memory is turned off";
  }
  const onOpus = field === "effort" && mode !== "main" &&
    effectiveModel(agent, session, mode, release).value === "opus";
  return onOpus && release.read(opusOverridesEffort) ? "with no saved effort, Opus's default overrides it" : undefined;
}

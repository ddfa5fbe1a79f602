import * as gates from "../../../tables/gates/agent_fields.ts";
import type { Gate } from "../../../tables/gates/gate.ts";
import { opusOverridesEffort } from "../../../tables/gates/models.ts";
import type { Release } from "../../../tables/releases/release.ts";
import type { Agent } from "../../agents/agent.ts";
import { setting } from "../../settings/settings.ts";
import { fieldText, type RunMode, type Surroundings, switchedOn } from "./context.ts";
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

interface Field {
  readonly does: string;
  readonly exists?: Gate<boolean>;
  readonly inPlugin?: Gate<boolean> | false;
  readonly inMain?: Gate<boolean>;
  readonly needsTrust?: Gate<boolean>;
  readonly valid?: RegExp;
}

const FIELDS: Readonly<Record<string, Field>> = {
  effort: { does: "it replaces the session's effort", inPlugin: gates.pluginEffortAndMaxTurns },
  maxTurns: { does: "it caps the agent's turns", inPlugin: gates.pluginEffortAndMaxTurns, valid: /^[1-9]\d*$/ },
  skills: { does: "each that exists and that the model may invoke is loaded whole", exists: gates.skillsField },
  memory: { does: "it keeps notes between sessions", exists: gates.memoryField, valid: /^(user|project|local)$/ },
  isolation: {
    does: "it works apart from the session's files",
    exists: gates.isolationField,
    valid: /^(worktree|remote)$/,
  },
  omitClaudeMd: { does: "it gets no project CLAUDE.md", exists: gates.omitClaudeMdField, valid: /^true$/ },
  initialPrompt: { does: "it is sent as the first turn", exists: gates.initialPromptField },
  hooks: {
    does: "they run while the agent does",
    exists: gates.hooksField,
    inPlugin: false,
    inMain: gates.mainAgentHooks,
    needsTrust: gates.projectHooksNeedTrust,
  },
  mcpServers: {
    does: "they add their tools",
    inPlugin: false,
    inMain: gates.mainAgentMcpServers,
    needsTrust: gates.projectMcpServersNeedTrust,
  },
};

/** A field's effect. `needsTrust` is set when it holds only in a folder that the person has trusted. */
export type TrustedEffect = FieldEffect & { readonly needsTrust?: true };

/** The effect of each field that the agent has, besides those for tools, model, permission mode and background. */
export function effectiveFields(agent: Agent, session: Surroundings, mode: RunMode, release: Release): TrustedEffect[] {
  return Object.keys(FIELDS).flatMap((field) => fieldEffect(field, agent, session, mode, release) ?? []);
}

/** The effect of one of those fields, or `undefined` when the agent does not have it. */
export function fieldEffect(
  field: string,
  agent: Agent,
  session: Surroundings,
  mode: RunMode,
  release: Release,
): TrustedEffect | undefined {
  if (!agent.fields.has(field) || !Object.hasOwn(FIELDS, field)) return undefined;
  const obstacle = obstacleTo(field, agent, session, mode, release);
  if (obstacle) return { field, applies: false, reason: obstacle };
  const { does, needsTrust } = FIELDS[field];
  if (needsTrust && agent.scope === "project" && release.read(needsTrust)) {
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
  const { exists, inPlugin, inMain, valid } = FIELDS[field];
  if (agent.scope === "plugin" && (inPlugin === false || inPlugin && !release.read(inPlugin))) {
    return "it is ignored in a plugin agent";
  }
  if (exists && !release.read(exists)) return "the release does not know the field";
  if (valid && !valid.test(fieldText(agent, field) ?? "")) return "its value turns nothing on";
  if (mode === "main" && inMain && !release.read(inMain)) return "it is ignored in the main agent";
  if (field === "initialPrompt" && mode !== "main") return "only the main agent has a first turn to fill";
  if (field === "memory") {
    const off = setting(session.settings, "autoMemoryEnabled") === false ||
      switchedOn(session, "CLAUDE_CODE_DISABLE_AUTO_MEMORY");
    if (off) return "auto memory is turned off";
  }
  const onOpus = field === "effort" && mode !== "main" &&
    effectiveModel(agent, session, mode, release).value === "opus";
  return onOpus && release.read(opusOverridesEffort) ? "with no saved effort, Opus's default overrides it" : undefined;
}

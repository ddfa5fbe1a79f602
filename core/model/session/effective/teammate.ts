import { agentTeams, TEAMS_VARIABLE } from "../../../tables/gates/forks.ts";
import { isHeadless, type Release } from "../../../tables/releases/release.ts";
import { TEAM_TOOLS, TEAMMATE_TOOLS } from "../../../tables/tools.ts";
import type { Agent } from "../../agents/agent.ts";
import { isSet } from "../../agents/fields.ts";
import { FORK } from "../../agents/fork.ts";
import { deniedTools } from "../../permissions/deny_rules.ts";
import { type Surroundings, switchedOn } from "./context.ts";
import { type EffectiveTools, effectiveTools, releaseHas } from "./tools.ts";

const IGNORED_FIELDS = ["skills", "mcpServers", "isolation"];

/** An agent as an in-process teammate in an agent team. It rests on the documentation. */
export interface Teammate {
  /** The tools that it is offered. */
  readonly tools: EffectiveTools;
  /** The tools among those that it lacks as a subagent in the background. */
  readonly gains: readonly string[];
  /** The fields of its frontmatter that have no effect on a teammate. */
  readonly ignoredFields: readonly string[];
}

/** What an agent has as a teammate, or `undefined` when the session has no agent teams, as in headless mode. */
export function effectiveTeammate(agent: Agent, session: Surroundings, release: Release): Teammate | undefined {
  if (agent === FORK || !switchedOn(session, TEAMS_VARIABLE) || isHeadless(release)) return undefined;
  if (!release.read(agentTeams)) return undefined;
  const [foreground, background] = (["foreground", "background"] as const)
    .map((mode) => effectiveTools(agent, session, mode, release));
  const denied = deniedTools(session, release).map(({ value }) => value);
  const kept = TEAMMATE_TOOLS.filter((tool) =>
    foreground.value?.includes(tool) ?? !foreground.removed.some(({ value }) => value === tool)
  );
  const added = foreground.value ? TEAM_TOOLS.filter((tool) => !denied.includes(tool)) : [];
  const usual = background.value ?? background.builtinsOnly!;
  const gains = [...new Set([...added, ...kept])].filter((tool) => !usual.includes(tool) && releaseHas(tool, release));
  return {
    tools: {
      ...background,
      [background.value ? "value" : "builtinsOnly"]: [...usual, ...gains],
      removed: background.removed.filter(({ value }) => !gains.includes(value)),
    },
    gains,
    ignoredFields: IGNORED_FIELDS.filter((key) => isSet(agent, key)),
  };
}

import { FORK_VARIABLE, forkVariable } from "../../../tables/gates/background.ts";
import { forkOffered, forkType } from "../../../tables/gates/forks.ts";
import type { Release } from "../../../tables/releases/release.ts";
import type { Agent } from "../../agents/agent.ts";
import { FORK } from "../../agents/fork.ts";
import { deniedTools, effectiveSpawnability } from "../../permissions/deny_rules.ts";
import { type Reasoned, type Surroundings, switchedOn, variableIn } from "./context.ts";

/** The agent with this id in a session. That includes `fork`, on the releases that have forks. */
export function subagentWithId(id: string, { agents }: Surroundings, release: Release): Agent | undefined {
  return agents.find((agent) => agent.id === id) ?? (id === FORK.id && release.read(forkVariable) ? FORK : undefined);
}

/** Whether a rule or list that names `fork` stops forks. */
export function forksGoByName(release: Release): boolean {
  return release.read(forkType);
}

/** Whether Claude can start a fork with the Agent tool. */
export function forkSpawnability(session: Surroundings, release: Release): Reasoned<boolean> {
  const isSet = variableIn(session, FORK_VARIABLE) !== undefined;
  if (isSet ? !switchedOn(session, FORK_VARIABLE) : !release.read(forkOffered)) {
    return { value: false, reason: `fork mode is off; ${FORK_VARIABLE}=1 turns it on` };
  }
  const denial = deniedTools(session, release).find(({ value }) => value === "Agent");
  if (denial) return { value: false, reason: denial.reason };
  const byName = effectiveSpawnability(FORK, session, release);
  if (!byName.value && forksGoByName(release)) return byName;
  return { value: true, reason: isSet ? "fork mode is on" : "the release offers forks by default" };
}

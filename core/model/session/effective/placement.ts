import * as gates from "../../../tables/gates/background.ts";
import type { Release } from "../../../tables/releases/release.ts";
import type { Agent } from "../../agents/agent.ts";
import { isAlwaysInBackground } from "../../agents/fields.ts";
import { FORK } from "../../agents/fork.ts";
import { type Reasoned, type Surroundings, switchedOn, variableIn } from "./context.ts";

const { FORK_VARIABLE, NO_BACKGROUND_VARIABLE } = gates;

/** Where a spawn that asks for neither puts the agent. The reason says whether a spawn can ask for the other. */
export function effectivePlacement(
  agent: Agent,
  session: Surroundings,
  release: Release,
): Reasoned<"foreground" | "background"> {
  if (isBackgroundOff(session, release)) {
    return { value: "foreground", reason: `always, as ${NO_BACKGROUND_VARIABLE} is set` };
  }
  const inBackground = (reason: string): Reasoned<"background"> => ({
    value: "background",
    reason: reason + (release.read(gates.backgroundPrompts) ? "" : "; a call that needs permission is refused there"),
  });
  if (switchedOn(session, FORK_VARIABLE) && release.read(gates.forkVariable)) {
    return inBackground(`always, as ${FORK_VARIABLE} is set`);
  }
  if (agent === FORK) return inBackground("always, as it is a fork");
  if (isAlwaysInBackground(agent, release)) {
    return inBackground("always, as it has `background: true`");
  }
  if (!release.read(gates.backgroundByDefault)) {
    return { value: "foreground", reason: "the default; Claude can ask for the background" };
  }
  const forks = variableIn(session, FORK_VARIABLE) === undefined && release.read(gates.forkByDefault);
  return inBackground(forks ? "always, as fork mode is on" : "the default; Claude can ask for the foreground");
}

function isBackgroundOff(session: Surroundings, release: Release): boolean {
  const [byShell, bySettings] = [{ ...session, settings: [] }, session]
    .map((surroundings) => switchedOn(surroundings, NO_BACKGROUND_VARIABLE));
  const isSet = byShell !== bySettings && release.read(gates.noBackgroundInSettings) ? bySettings : byShell;
  return isSet && release.read(gates.noBackgroundVariable);
}

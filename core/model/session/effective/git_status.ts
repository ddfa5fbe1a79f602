import type { Entry } from "../../../source/entry.ts";
import { repositoryOf } from "../../../source/repository.ts";
import { gitStatusSwitch, NO_GIT_VARIABLE } from "../../../tables/gates/forks.ts";
import { uninstructedBuiltins } from "../../../tables/gates/instructions.ts";
import type { Release } from "../../../tables/releases/release.ts";
import type { Agent } from "../../agents/agent.ts";
import { setting } from "../../settings/settings.ts";
import { type Reasoned, type Surroundings, switchedOn, variableIn } from "./context.ts";

/** Whether a subagent, or else the main conversation, starts with the branch, changed files and recent commits. */
export function effectiveGitStatus(
  subagent: Agent | undefined,
  session: Surroundings,
  cwd: Entry,
  release: Release,
): Reasoned<boolean> {
  if (!repositoryOf(cwd)) return { value: false, reason: "the session does not start in a git repository" };
  // The documentation says that the same agents skip instruction files and the git status.
  if (subagent?.scope === "builtin" && release.read(uninstructedBuiltins).includes(subagent.id)) {
    return { value: false, reason: "this built-in agent skips it" };
  }
  const off = turnedOffBy(session);
  if (!off) return { value: true, reason: "a snapshot from the start of the session" };
  return release.read(gitStatusSwitch)
    ? { value: false, reason: off }
    : { value: true, reason: `${off}, but the release sends the status anyway` };
}

function turnedOffBy(session: Surroundings): string | undefined {
  if (variableIn(session, NO_GIT_VARIABLE) !== undefined) {
    return switchedOn(session, NO_GIT_VARIABLE) ? `${NO_GIT_VARIABLE} is set` : undefined;
  }
  return setting(session.settings, "includeGitInstructions") === false
    ? "`includeGitInstructions` is false"
    : undefined;
}

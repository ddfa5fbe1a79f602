import type { Reasoned } from "../../model/session/effective/context.ts";
import { effectiveModel } from "../../model/session/effective/model.ts";
import { effectivePlacement } from "../../model/session/effective/placement.ts";
import { fixedContext, startUpOf, unknownAgent } from "../context/start_up.ts";
import type { PlanFolder } from "./folder.ts";
import { figure } from "./quantity.ts";

/** The estimated fixed context of the folder's main conversation, or of a subagent. */
export function estimatedFixed({ cwd, options, release }: PlanFolder, subagent?: string): Reasoned<number> {
  const { files, builtIn, total } = fixedContext(cwd, { ...options, cwd: cwd.path }, release, subagent);
  return {
    value: total,
    reason: `estimated for ${subagent ?? "a session"} in the folder: ${figure(files)} from files and listings, ` +
      `about ${figure(builtIn)} of Claude Code's own`,
  };
}

/** A subagent's model, unless it inherits the session's. */
export function ownModel({ cwd, options, release, session }: PlanFolder, asked: string): Reasoned<string> | undefined {
  const found = startUpOf(cwd, { ...options, cwd: cwd.path }, release, asked)?.subagent;
  const agent = session.agents.find(({ id }) => id === found);
  if (!agent) throw unknownAgent(asked, session.agents.map(({ id }) => id));
  const { value } = effectiveModel(agent, session, effectivePlacement(agent, session, release).value, release);
  return value === null ? undefined : { value, reason: `the model of ${agent.id}` };
}

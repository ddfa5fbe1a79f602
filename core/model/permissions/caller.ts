import { code } from "../../base/text.ts";
import { POWERSHELL_VARIABLE } from "../../tables/gates/windows.ts";
import type { Release } from "../../tables/releases/release.ts";
import { isMcpTool } from "../../tables/tools.ts";
import type { Agent } from "../agents/agent.ts";
import { lookUpSubagentType } from "../agents/lookup.ts";
import { variableIn } from "../session/effective/context.ts";
import { whyNoShell } from "../session/effective/shells.ts";
import { covers, effectiveTools, isReplacedByBash, releaseHas } from "../session/effective/tools.ts";
import type { Session } from "../session/session.ts";
import type { ToolCall } from "./call.ts";
import { spawnList } from "./deny_rules.ts";
import type { Verdict } from "./verdict.ts";

/** The agent that makes a call: the subagent with an id, or else the main agent if the session has one. */
export function callerOf(session: Session, id: string | undefined = session.main?.id): Agent | undefined {
  return id === undefined ? undefined : session.agents.find((agent) => agent.id === id);
}

/** Why a call never reaches the permission rules: its caller lacks the tool, or there is nothing to call. */
export function unavailability(
  { tool, argument = "" }: ToolCall,
  session: Session,
  id: string | undefined,
  release: Release,
): Verdict | undefined {
  const denies = (reason: string): Verdict => ({ decision: "deny", reason });
  const agent = callerOf(session, id);
  if (id !== undefined && !agent) return { decision: "unknown", reason: `the agent ${code(id)} does not load` };
  if (!releaseHas(tool, release)) return denies(`the release has no ${tool} tool`);
  if (!agent && isReplacedByBash(tool, release)) {
    return {
      decision: "unknown",
      reason: `the release offers ${tool} only in some sessions, and searches with Bash in the others`,
    };
  }
  const isSwitchedOff = tool === "PowerShell" && variableIn(session, POWERSHELL_VARIABLE) !== undefined &&
    whyNoShell(tool, session, release);
  if (isSwitchedOff) return denies(`${code(POWERSHELL_VARIABLE)} switches the PowerShell tool off`);
  if (agent) {
    const { value, removed, starts } = effectiveTools(
      agent,
      // Anyone can switch the tool on, so its calls are decided as they then would be.
      tool === "PowerShell" ? { ...session, env: { [POWERSHELL_VARIABLE]: "1" } } : session,
      id === undefined ? "main" : "foreground",
      release,
    );
    const removal = removed.find(({ value }) => covers(value, tool));
    if (!starts) return denies(`the release refuses to start ${code(agent.id)}, which would have no tool`);
    if (removal) {
      return denies(`${code(agent.id)} does not get ${isMcpTool(tool) ? code(tool) : tool}: ${removal.reason}`);
    }
    if (value && !value.some((entry) => covers(entry, tool))) {
      return denies(`the \`tools\` field of ${code(agent.id)} does not list ${code(tool)}`);
    }
  }
  if (tool !== "Agent") return undefined;
  if (
    agent && id === undefined && spawnList(agent, release)?.includes(spawnedId(argument, session, release)) === false
  ) {
    return denies(`the \`tools\` field of the main agent ${code(agent.id)} does not list ${code(argument)}`);
  }
}

/** The id of the agent that a `subagent_type` starts. It stays as it is when the session has no such agent. */
export function spawnedId(type: string, { agents }: Session, release: Release): string {
  return lookUpSubagentType(type, agents.map(({ id }) => id), release) ?? type;
}

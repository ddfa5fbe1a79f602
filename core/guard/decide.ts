import type { GuardConfig } from "./config.ts";
import type { Spawn } from "./event.ts";
import { foldAgentType } from "./fold.ts";
import { DEPTH_VARIABLE } from "./options.ts";

/** Why a call does not go ahead. */
export interface Objection {
  readonly answer: "deny" | "ask";
  readonly check: "denied-agent" | "depth";
  /** The model reads this, so it says how to go on. */
  readonly reason: string;
}

/** The first objection to a call, or `undefined` when it may go ahead. */
export function decide(call: Spawn, config: GuardConfig): Objection | undefined {
  return deniedAgent(call, config) ?? nestedSpawn(call, config);
}

function deniedAgent({ type, caller }: Spawn, config: GuardConfig): Objection | undefined {
  const denied = deniedAs(type, config);
  if (denied === undefined) return undefined;
  const mayDelegate = denied !== "*" && config.roles.length > 0 && caller === undefined;
  const others = mayDelegate ? `, or use one of: ${config.roles.map(({ id }) => id).join(", ")}` : "";
  return {
    answer: "deny",
    check: "denied-agent",
    reason: `The ${config.name} plugin denies ${denied === "*" ? "every subagent" : `the agent ${denied}`}. ` +
      `Do the work yourself${others}. ` +
      `A person can allow it under "deny" in the plugin's muster.yaml.`,
  };
}

/** The entry of the deny list that a type would reach. As in lookup, an exact id wins over a folded one. */
function deniedAs(type: string, { deniedAgents, roles }: GuardConfig): string | undefined {
  if (deniedAgents.includes("*")) return "*";
  if (deniedAgents.includes(type)) return type;
  if (roles.some(({ id }) => id === type)) return undefined;
  const folded = foldAgentType(type);
  return deniedAgents.find((id) => foldAgentType(id) === folded);
}

function nestedSpawn({ caller }: Spawn, { name, depth }: GuardConfig): Objection | undefined {
  // Hook input does not say how deep a caller is, so a higher limit is left to Claude Code.
  if (caller === undefined || depth > 1) return undefined;
  return {
    answer: "deny",
    check: "depth",
    reason: `The ${name} plugin does not let a subagent start another. Do the work yourself; ` +
      `if it is beyond your role, stop and report what you found and what is left. ` +
      `A person can allow it by raising limits.depth in the plugin's muster.yaml, or by setting ${DEPTH_VARIABLE}=2.`,
  };
}

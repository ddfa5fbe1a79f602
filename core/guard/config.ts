import { isRecord } from "../base/values.ts";
import type { RestrictedServer } from "./servers.ts";

/** An agent that the main conversation may delegate to. */
export interface Role {
  /** The `subagent_type` that starts it. */
  readonly id: string;
  /** One line for the menu of roles. */
  readonly summary: string;
}

/** What the guard knows of its plugin: the content of `hooks/guard.json`. */
export interface GuardConfig {
  /** The plugin's name. */
  readonly name: string;
  /** Exact ids. `*` is every agent. */
  readonly deniedAgents: readonly string[];
  /** The agents that the guard offers in place of a denied one. */
  readonly roles: readonly Role[];
  /** How deep subagents may nest. At 1, a subagent cannot start another. */
  readonly depth: number;
  /** Whether a pasted report or a repeated prompt is stopped, only logged, or not looked for. */
  readonly relay: "enforce" | "log" | "off";
  /** The plugin's MCP servers that only some agents may call. */
  readonly servers?: readonly RestrictedServer[];
}

/** The name of the config file, which lies beside the script. */
export const CONFIG_FILE = "guard.json";

/** Whether parsed JSON has the shape of a {@link GuardConfig}. */
export function isGuardConfig(value: unknown): value is GuardConfig {
  if (!isRecord(value)) return false;
  const { name, deniedAgents, roles, depth, relay, servers = [] } = value;
  return typeof name === "string" && typeof depth === "number" &&
    (relay === "enforce" || relay === "log" || relay === "off") &&
    Array.isArray(deniedAgents) && deniedAgents.every((id) => typeof id === "string") &&
    Array.isArray(roles) && roles.every((role) => typeof role?.id === "string" && typeof role.summary === "string") &&
    Array.isArray(servers) &&
    servers.every((server) => typeof server?.toolPrefix === "string" && Array.isArray(server.agents));
}

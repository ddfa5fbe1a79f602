import type { Agent } from "./agent.ts";

/** The subagent that inherits the main conversation. No file defines it, and no session lists it. */
export const FORK: Agent = { id: "fork", scope: "builtin", description: "", fields: new Map() };

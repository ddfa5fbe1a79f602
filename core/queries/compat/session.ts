import type { Agent } from "../../model/agents/agent.ts";
import { sessionWith } from "../../model/session/effective/context.ts";
import { effectiveTools } from "../../model/session/effective/tools.ts";
import type { Release } from "../../tables/releases/release.ts";

const BARE_AGENT: Agent = { id: "bare", scope: "project", description: "", fields: new Map() };

/** The tools that a subagent lacks when neither it nor any setting restricts it. */
export function keptFromSubagents(release: Release): string[] {
  return effectiveTools(BARE_AGENT, sessionWith([]), "foreground", release).removed.map(({ value }) => value);
}

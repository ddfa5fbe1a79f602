import type { Release } from "../releases/release.ts";
import type { Agent } from "../resolve/agent.ts";
import type { Surroundings } from "../resolve/effective/context.ts";
import { effectiveTools } from "../resolve/effective/tools.ts";
import type { SettingsLayer } from "../resolve/settings.ts";

const BARE_AGENT: Agent = { id: "bare", scope: "project", description: "", fields: new Map() };

/** A session that has these settings and nothing else. */
export function sessionWith(settings: readonly SettingsLayer[]): Surroundings {
  return { agents: [], plugins: [], settings };
}

/** The tools that a subagent lacks when neither it nor any setting restricts it. */
export function keptFromSubagents(release: Release): string[] {
  return effectiveTools(BARE_AGENT, sessionWith([]), "foreground", release).removed.map(({ value }) => value);
}

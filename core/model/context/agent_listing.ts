import { agentsListedAtStart } from "../../tables/gates/listings.ts";
import type { Release } from "../../tables/releases/release.ts";
import { toldOf } from "../agents/listing.ts";
import { effectiveSpawnability } from "../permissions/deny_rules.ts";
import type { Surroundings } from "../session/effective/context.ts";
import type { LeftOut, Part, Parts } from "./part.ts";

/** The lines that tell the model which agents it can spawn. Built-in agents are part of Claude Code's own text. */
export function agentListing(session: Surroundings, release: Release): Parts {
  const parts: Part[] = [];
  const leftOut: LeftOut[] = [];
  for (const agent of session.agents.filter(({ scope }) => scope !== "builtin")) {
    const { id: name, file } = agent;
    const { value: spawnable, reason } = effectiveSpawnability(agent, session, release);
    const told = toldOf(agent, release);
    if (!spawnable) leftOut.push({ name, file, reason });
    else if (!release.read(agentsListedAtStart)) {
      leftOut.push({ name, file, reason: "this release lists no agents at startup" });
    } else if (!told) leftOut.push({ name, file, reason: "its id contains a `<` or an invisible character" });
    else parts.push({ name, file, text: `- ${name}: ${told.description} (Tools: ${told.tools ?? "All tools"})\n` });
  }
  return { parts, leftOut };
}

import { groupBy } from "../../base/values.ts";
import { type Agent, isSkipped } from "../../model/agents/agent.ts";
import { sessionWith, type Surroundings } from "../../model/session/effective/context.ts";
import { effectiveModel } from "../../model/session/effective/model.ts";
import { effectiveTools } from "../../model/session/effective/tools.ts";
import { settingsLayers } from "../../model/settings/settings.ts";
import { RELEASES } from "../../tables/releases/list.ts";
import { Release } from "../../tables/releases/release.ts";
import { type AgentSubject, agentSubjects } from "../../workspace/agents.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Outcome } from "./matrix.ts";
import { keptFromSubagents } from "./session.ts";
import { inactive, type Subject } from "./subject.ts";

/** A row for each agent file, named by its id on the newest release. */
export function agentRows(workspace: Workspace): Subject[] {
  return [...groupBy(agentSubjects(workspace), ({ tree }) => tree)].flatMap(([{ plugin }, subjects]) =>
    // A file that a manifest lists is also found below agents/: it has two ways to load.
    [...groupBy(subjects, ({ file }) => file)].map(([file, ways]): Subject => {
      const at = (release: Release): Outcome => outcome(ways, release);
      const name = at(new Release(RELEASES.length - 1)).facts.id as string | undefined;
      return { kind: "agent", name: name ?? file.name, file, plugin, at };
    })
  );
}

function outcome(ways: readonly AgentSubject[], release: Release): Outcome {
  const results = ways.map((way) => way.load(release));
  const [agent, ...others] = results.filter((result): result is Agent => !isSkipped(result));
  if (!agent) return inactive(`skipped: ${results.find(isSkipped)!.reason}`);
  const { plugin, folder } = ways[0].tree;
  const session = sessionWith(plugin ? [] : settingsLayers(folder, {}, release));
  const aliases = others.map(({ id }) => id).filter((id) => id !== agent.id);
  return {
    active: true,
    status: "loads",
    facts: {
      id: agent.id,
      ...aliases.length > 0 && { "also loads as": aliases },
      description: agent.description,
      ...toolFacts(agent, session, release),
      model: effectiveModel(agent, session, "foreground", release).value ?? "the session's",
    },
  };
}

function toolFacts(agent: Agent, session: Surroundings, release: Release): Outcome["facts"] {
  const { value, removed, starts } = effectiveTools(agent, session, "foreground", release);
  if (!starts) return { tools: "none that the release has, so the agent does not start" };
  if (value) return { tools: value };
  // What every subagent lacks has a row of its own, and is not told again for each.
  const usual = keptFromSubagents(release);
  const own = removed.map(({ value }) => value).filter((tool) => !usual.includes(tool));
  const extra = usual.filter((tool) => !removed.some(({ value }) => value === tool));
  const but = own.length > 0 ? `, without ${own.join(", ")}` : "";
  return { tools: `all that a subagent gets${extra.length > 0 ? `, with ${extra.join(", ")}` : ""}${but}` };
}

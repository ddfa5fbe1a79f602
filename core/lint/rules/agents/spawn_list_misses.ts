import { replace, unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { spawnLists } from "../../../model/agents/fields.ts";
import { idsMeantBy } from "../../../model/agents/lookup.ts";
import { entryExtent, entryPlace } from "../../../model/written_fields.ts";
import { mainAgentToolsLimit } from "../../../tables/gates/main_agent.ts";
import { type AgentSubject, agentSubjects, isMainAgent, knownIds } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent, json, plugin, SETTINGS } from "../_examples.ts";
import { diagnoseName, missHelp } from "./_references.ts";

const withList = (name: string): Record<string, string> =>
  plugin({
    "agents/lead.md": agent("lead", `tools: Read, Agent(Explore, ${name})`),
    "agents/review/sec.md": agent("sec"),
    [SETTINGS]: json({ agent: "kit:lead" }),
  });

export const spawnListMisses: Rule<AgentSubject> = {
  id: "spawn-list-misses",
  title: "Name in Agent(...) matches no agent",
  severity: "error",
  summary: "A name inside `Agent(a, b)` that is not an agent's full id.",
  why: "A main agent can start only the agents that its list names, and a plugin's agent counts only by its full id.",
  bad: withList("sec"),
  good: withList("kit:review:sec"),
  subjects: agentSubjects,
  *check(subject, release, workspace) {
    const { file, tree } = subject;
    const names = spawnLists(subject, release).flatMap(({ names }) => names);
    if (names.length === 0) return;
    const agent = loaded(subject, release)!;
    const ids = knownIds(workspace, release);
    for (const name of names.filter((name) => !ids.includes(name))) {
      const miss = diagnoseName(name, tree.plugin, workspace, release);
      if (!miss || names.includes(miss.meant ?? "") || !release.read(mainAgentToolsLimit)) continue;
      const exact = entryExtent(file, "tools", name);
      const meant = idsMeantBy(name, ids);
      yield {
        file,
        extent: entryPlace(file, "tools", name),
        message: `As the main agent, ${code(agent.id)} cannot start ${code(name)}: no agent in these files has that id`,
        help: missHelp(miss),
        severity: isMainAgent(agent, workspace) ? miss.severity : "warning",
        isAbsence: miss.isAbsence,
        fix: exact && meant.length === 1 && miss.severity === "error" && /^[\w:-]+$/.test(meant[0])
          ? unsafeFix(replace(exact, meant[0]))
          : undefined,
      };
    }
  },
};

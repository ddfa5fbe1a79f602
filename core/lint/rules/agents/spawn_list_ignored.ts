import { code } from "../../../base/text.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { spawnLists } from "../../../model/agents/fields.ts";
import { entryPlace } from "../../../model/written_fields.ts";
import { subagentsSpawn } from "../../../tables/gates/tools.ts";
import { type AgentSubject, agentSubjects, isMainAgent } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent, json, SETTINGS } from "../_examples.ts";

const LEAD = { ".claude/agents/lead.md": agent("lead", "tools: Read, Agent(Explore)") };

export const spawnListIgnored: Rule<AgentSubject> = {
  id: "spawn-list-ignored",
  title: "Agent(...) list has no effect in a subagent",
  severity: "warning",
  summary: "`Agent(a, b)` in the tools of an agent that nothing makes the main one.",
  why: "The names limit only an agent that runs the main conversation. A subagent gets `Agent` and can start any " +
    "type. This is a warning, since people may run the agent with `--agent`.",
  bad: LEAD,
  good: { ...LEAD, [SETTINGS]: json({ agent: "lead" }) },
  subjects: agentSubjects,
  *check(subject, release, workspace) {
    const [list] = spawnLists(subject, release);
    const agent = list && loaded(subject, release);
    if (!agent || isMainAgent(agent, workspace) || !release.read(subagentsSpawn)) return;
    yield {
      file: subject.file,
      extent: entryPlace(subject.file, "tools", list.entry),
      message: `As a subagent, ${code(agent.id)} can start any agent, not only those in the parentheses`,
      help: "write plain `Agent` and deny the other agents in settings, or name this agent in the `agent` setting",
    };
  },
};

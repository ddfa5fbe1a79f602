import { code } from "../../../base/text.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { isOverlong } from "../../../model/agents/folder_agents.ts";
import { fieldExtent } from "../../../model/written_fields.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent, plugin } from "../_examples.ts";

export const nameOverlong: Rule<AgentSubject> = {
  id: "name-overlong",
  title: "Agent name is too long",
  severity: "error",
  summary: "A plugin's agent whose `name` is too long to be used.",
  why: "The agent then goes by its file name, so a reference to its `name` matches no agent.",
  bad: plugin({ "agents/a.md": agent("reviewer".repeat(33)) }),
  good: plugin({ "agents/a.md": agent("reviewer") }),
  subjects: (workspace) => agentSubjects(workspace).filter(({ tree }) => tree.plugin),
  *check(subject, release) {
    const agent = loaded(subject, release);
    const name = agent?.fields.get("name");
    if (!agent || typeof name !== "string" || !isOverlong(name, release)) return;
    yield {
      file: subject.file,
      extent: fieldExtent(subject.file, "name"),
      message: `The agent loads as ${code(agent.id)}: a name of ${name.length} characters is too long`,
      help: "shorten the name",
    };
  },
};

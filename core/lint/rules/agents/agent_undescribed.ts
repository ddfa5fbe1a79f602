import { code } from "../../../base/text.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { defaultDescription } from "../../../model/agents/plugin_agents.ts";
import { lostFrontmatter } from "../../../model/lost_frontmatter.ts";
import { writtenField } from "../../../model/written_fields.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent, plugin } from "../_examples.ts";
import { isDocumentation } from "./_agents.ts";

export const agentUndescribed: Rule<AgentSubject> = {
  id: "agent-undescribed",
  title: "Agent has no description",
  severity: "warning",
  summary: "A file in a plugin's `agents/` that becomes an agent with no description.",
  why: "Every `.md` file below a plugin's `agents/` is an agent, a README too. With no description the model " +
    "cannot tell when to use it, and with no `tools` it has every tool.",
  bad: plugin({ "agents/README.md": "# Our agents\n", "agents/reviewer.md": agent("reviewer") }),
  good: plugin({ "README.md": "# Our agents\n", "agents/reviewer.md": agent("reviewer") }),
  subjects: agentSubjects,
  *check(subject, release) {
    const { file } = subject;
    const agent = loaded(subject, release);
    if (agent?.plugin === undefined || agent.description !== defaultDescription(agent.plugin)) return;
    if (lostFrontmatter(file, release)) return;
    yield agent.fields.size === 0
      ? {
        file,
        message: `This file becomes the agent ${code(agent.id)}, with no description and every tool`,
        help: isDocumentation(file)
          ? "move it out of agents/"
          : "give it frontmatter with a `description`, or move it out of agents/",
      }
      : {
        file,
        extent: (writtenField(file, "description") ?? writtenField(file, "Description"))?.keyExtent,
        message: `The model is told only "${agent.description}" about ${code(agent.id)}`,
        help: "write `description`, in lower case, with text on the same line",
      };
  },
};

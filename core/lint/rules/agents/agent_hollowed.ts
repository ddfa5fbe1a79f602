import { code, listed } from "../../../base/text.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { lostFrontmatter, MID_LINE_FENCE } from "../../../model/lost_frontmatter.ts";
import { writtenFields } from "../../../model/written_fields.ts";
import { findBlock } from "../../../syntax/frontmatter_block.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { markdown, plugin } from "../_examples.ts";

export const agentHollowed: Rule<AgentSubject> = {
  id: "agent-hollowed",
  title: "Agent loads without its frontmatter",
  severity: "error",
  summary: "An agent that loads without the fields that its author wrote.",
  why: "When a plugin agent's frontmatter cannot be read, the agent still loads: under its file name, with no " +
    "description, on the main model, and with every tool. A `---` inside a value drops the fields below it.",
  bad: plugin({
    "agents/audit.md": markdown("name: auditor", "description: Audits. Examples:", "<example>", "tools: Read"),
  }),
  good: plugin({
    "agents/audit.md": markdown("name: auditor", 'description: "Audits. Examples: <example>"', "tools: Read"),
  }),
  subjects: agentSubjects,
  *check(subject, release) {
    const { file } = subject;
    const agent = loaded(subject, release);
    if (!agent) return;
    const lost = lostFrontmatter(file, release);
    if (lost) {
      const message = `This agent loads as ${code(agent.id)} with no description and every tool: ${lost.reason}`;
      return yield { file, extent: lost.extent, message, help: lost.help, fix: lost.fix };
    }
    const block = findBlock(file.text!);
    if (!block?.closedMidLine) return;
    const dropped = writtenFields(file).filter(({ keyExtent }) => keyExtent.start > block.end).map(({ key }) => key);
    const loss = dropped.length > 0 ? listed(dropped.map(code)) : "the rest of this line";
    yield {
      file,
      extent: { start: block.end, end: block.end + 3 },
      message: `${code(agent.id)} loses ${loss}: ${MID_LINE_FENCE.reason}`,
      help: MID_LINE_FENCE.help,
      severity: dropped.some((key) => key !== "color") ? "error" : "warning",
    };
  },
};

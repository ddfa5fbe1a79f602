import { code } from "../../../base/text.ts";
import { isRecord } from "../../../base/values.ts";
import { declaredTools, loadedWith } from "../../../model/agents/agent.ts";
import { isSet } from "../../../model/agents/fields.ts";
import { frontmatterOf } from "../../../model/parsed.ts";
import { fieldExtent } from "../../../model/written_fields.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";

export const toolsEmpty: Rule<AgentSubject> = {
  id: "tools-empty",
  title: "Agent has no tools",
  severity: "error",
  summary: "A `tools` field that names no tool.",
  why: "A blank value or a map does not mean every tool. The agent runs with none, while the model that picks it is " +
    "told that it has all. `tools: []` is taken to be meant, and gets a note.",
  bad: { ".claude/agents/a.md": agent("reviewer", "tools:") },
  good: { ".claude/agents/a.md": agent("reviewer", "tools: Read, Grep") },
  subjects: agentSubjects,
  *check(subject, release) {
    const { file } = subject;
    const agent = loadedWith(subject, release, "tools");
    if (!agent || declaredTools(agent)?.length !== 0 || isSet(agent, "memory")) return;
    // Without YAML a list looks blank, which is `tools-misread`.
    if (frontmatterOf(file, release).reading === "lines") return;
    const value = agent.fields.get("tools");
    yield {
      file,
      extent: fieldExtent(file, "tools"),
      message: `${code(agent.id)} has no tools: \`tools\` ${isRecord(value) ? "is a map, not a list" : "names none"}`,
      help: "list them, as in `tools: Read, Grep`, or leave the key out for every tool",
      severity: Array.isArray(value) && value.length === 0 ? "note" : "error",
    };
  },
};

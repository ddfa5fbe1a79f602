import { code } from "../../../base/text.ts";
import { loadedWith } from "../../../model/agents/agent.ts";
import { disallowedEntries, hasMemory, offers } from "../../../model/agents/fields.ts";
import { fieldExtent } from "../../../model/written_fields.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";

const WRITERS = ["Write", "Edit"];

export const memoryGrantsWrites: Rule<AgentSubject> = {
  id: "memory-grants-writes",
  title: "Memory lets a read-only agent write",
  severity: "warning",
  summary: "`memory` on an agent whose `tools` cannot edit files.",
  why: "`memory` adds `Read`, `Write` and `Edit` to the list, so an agent that looks read-only is not.",
  bad: { ".claude/agents/a.md": agent("reviewer", "memory: project") },
  good: { ".claude/agents/a.md": agent("reviewer", "tools: Read, Grep, Write, Edit", "memory: project") },
  subjects: agentSubjects,
  *check(subject, release) {
    const agent = loadedWith(subject, release, "memory:");
    if (!agent || WRITERS.some((tool) => offers(agent, tool))) return;
    const removed = disallowedEntries(agent, release);
    if (WRITERS.every((tool) => removed.includes(tool)) || !hasMemory(agent, release)) return;
    yield {
      file: subject.file,
      extent: fieldExtent(subject.file, "memory"),
      message: `${code(agent.id)} can change files: \`memory\` adds \`Write\` and \`Edit\` to its tools`,
      help: "take out `memory`, or list `Write` and `Edit` so that the file says so",
    };
  },
};

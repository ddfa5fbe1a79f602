import { lineAt } from "../../../base/position.ts";
import { count, withCommas } from "../../../base/text.ts";
import { AGENT_MEMORY_FOLDERS, deliveredMemory } from "../../../model/instructions/memory.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";
import { numberedLines } from "./_instructions.ts";

const AGENT = { ".claude/agents/a.md": agent("reviewer", "tools: Read, Write, Edit", "memory: project") };
const MEMORY = ".claude/agent-memory/reviewer/MEMORY.md";

export const memoryCut: Rule = {
  id: "memory-cut",
  title: "The end of MEMORY.md does not load",
  severity: "warning",
  summary: "An agent's MEMORY.md whose end does not load.",
  why: "Only the start of the file reaches the agent, and new notes tend to go at the end. Frontmatter and comments " +
    "use up lines too.",
  bad: { ...AGENT, [MEMORY]: numberedLines(203) },
  good: { ...AGENT, [MEMORY]: "- [Build](build.md): what breaks it\n" },
  subjects: ({ projects }) =>
    projects.flatMap((project) =>
      [AGENT_MEMORY_FOLDERS.project, AGENT_MEMORY_FOLDERS.local].flatMap((path) => project.at(path).children)
    )
      .map((folder) => ({ file: folder.at("MEMORY.md") })).filter(({ file }) => file.text !== undefined),
  *check({ file }, release) {
    const memory = deliveredMemory({ file, kind: "agent-memory", scope: "project" }, release);
    const cut = "cut" in memory && memory.cut;
    if (!cut) return;
    yield {
      file,
      extent: { start: cut.offset, end: Math.max(cut.offset, lineAt(file.text!, cut.offset).end) },
      message: `The agent loses ${count(cut.lines, "line")} from here on: only the first ${
        withCommas(cut.limit)
      } ${cut.by} load`,
      help: "keep MEMORY.md as a short index, and move the detail into files beside it",
    };
  },
};

import { safeFix } from "../../../base/edit.ts";
import { code, listed } from "../../../base/text.ts";
import { declaredTools, loaded } from "../../../model/agents/agent.ts";
import { frontmatterOf } from "../../../model/parsed.ts";
import { fieldExtent, writtenField } from "../../../model/written_fields.ts";
import { flattenTools } from "../../../syntax/frontmatter_edit.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { markdown } from "../_examples.ts";

export const toolsMisread: Rule<AgentSubject> = {
  id: "tools-misread",
  title: "Tools list is misread",
  severity: "error",
  summary: "A `tools` list that a release reads as other names than its author wrote.",
  why:
    "The oldest releases read no YAML lists. Later ones, when another line is not valid YAML, quote `[Read, Grep]` " +
    "into the names `[Read` and `Grep]`. Names that match no tool are dropped, so the agent loses those tools.",
  bad: { ".claude/agents/a.md": markdown("name: reviewer", "description: Use when: asked", "tools: [Read, Grep]") },
  good: { ".claude/agents/a.md": markdown("name: reviewer", 'description: "Use when: asked"', "tools: Read, Grep") },
  subjects: agentSubjects,
  *check(subject, release) {
    const { file } = subject;
    const agent = loaded(subject, release);
    const tools = agent && declaredTools(agent);
    const written = writtenField(file, "tools");
    if (!agent || !tools || !written) return;
    const { reading } = frontmatterOf(file, release);
    if (reading === "yaml") return;
    const reason = reading === "lines"
      ? "the release does not read YAML lists"
      : "the frontmatter is not valid YAML, and Claude Code repairs it wrongly";
    const edits = flattenTools(file.text!, written.keyExtent.start);
    const problem = {
      fix: edits && safeFix(...edits),
      file,
      extent: fieldExtent(file, "tools"),
      help: "write the tools as plain text, as in `tools: Read, Grep`",
    };
    const garbled = tools.filter((tool) => /^["'[]|["'\]]$/.test(tool) && tool !== "[]");
    if (garbled.length > 0) {
      yield {
        ...problem,
        message: `${code(agent.id)} loses tools, read as ${listed(garbled.slice(0, 3).map(code))}: ${reason}`,
      };
    } else if (
      tools.length === 0 && /^\s*-\s/.test(file.text!.slice(written.valueExtent.end, written.valueExtent.end + 80))
    ) {
      yield { ...problem, message: `${code(agent.id)} has no tools: ${reason}` };
    }
  },
};

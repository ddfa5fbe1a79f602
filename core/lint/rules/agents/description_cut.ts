import { replace, unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { frontmatterOf } from "../../../model/parsed.ts";
import { writtenField } from "../../../model/written_fields.ts";
import { quoted } from "../../../syntax/frontmatter_edit.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { markdown } from "../_examples.ts";

export const descriptionCut: Rule<AgentSubject> = {
  id: "description-cut",
  title: "Description is cut short",
  severity: "warning",
  summary: "A description of which the model sees only a part.",
  why: "The description is all that the model knows when it picks an agent. In YAML a ` #` starts a comment, and " +
    "releases that read frontmatter line by line see only the first line of a longer value.",
  bad: { ".claude/agents/a.md": markdown("name: fixer", "description: Fixes issue #12 and its like", "tools: Read") },
  good: {
    ".claude/agents/a.md": markdown("name: fixer", 'description: "Fixes issue #12 and its like"', "tools: Read"),
  },
  subjects: agentSubjects,
  *check(subject, release) {
    const { file } = subject;
    const extent = writtenField(file, "description")?.valueExtent;
    const agent = extent && loaded(subject, release);
    if (!agent) return;
    const written = file.text!.slice(extent.start, extent.end);
    const { reading } = frontmatterOf(file, release);
    // `# ` reads as a comment that the author meant; `#12` does not.
    const hash = /^[^"'|>]/.test(written) ? written.search(/ #/) : -1;
    if (reading === "yaml" && hash >= 0 && /\S/.test(written[hash + 2] ?? "")) {
      yield {
        file,
        extent: { start: extent.start + hash + 1, end: extent.end },
        message: `The description of ${code(agent.id)} ends before this \`#\`, which starts a YAML comment`,
        help: "put the description in double quotes",
        fix: unsafeFix(replace(extent, quoted(written))),
      };
    } else if (reading === "lines" && /^[ \t]*\r?\n\s*[ \t]\S/.test(file.text!.slice(extent.end, extent.end + 80))) {
      yield {
        file,
        extent,
        message: `The model sees only this line of the description of ${code(agent.id)}: values cannot span lines`,
        help: "put the description on one line, in double quotes",
      };
    }
  },
};

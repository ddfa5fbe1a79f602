import { safeFix } from "../../../base/edit.ts";
import { lineAt } from "../../../base/position.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { QUOTE_HELP } from "../../../model/lost_frontmatter.ts";
import { frontmatterOf } from "../../../model/parsed.ts";
import { keepRepair } from "../../../syntax/frontmatter_edit.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { markdown } from "../_examples.ts";

export const frontmatterRepaired: Rule<AgentSubject> = {
  id: "frontmatter-repaired",
  title: "Frontmatter is not valid YAML",
  severity: "note",
  summary: "Frontmatter that is not YAML, and loads only because the release repairs it.",
  why: "The agent works. But what gets repaired differs between releases and with line ends, so a small edit or a " +
    "checkout on Windows can lose it.",
  bad: { ".claude/agents/a.md": markdown("name: reviewer", "description: Use when: asked", "tools: Read") },
  good: { ".claude/agents/a.md": markdown("name: reviewer", 'description: "Use when: asked"', "tools: Read") },
  subjects: agentSubjects,
  *check(subject, release) {
    const { file } = subject;
    const { reading, fault, fields } = frontmatterOf(file, release);
    if (reading !== "repaired" || !loaded(subject, release)) return;
    const message = `This frontmatter loads only because Claude Code repairs it: ${fault!.what}`;
    const edits = keepRepair(file.text!, fields);
    yield {
      file,
      extent: lineAt(file.text!, fault!.offset),
      message,
      help: fault!.help ?? QUOTE_HELP,
      fix: edits && safeFix(...edits),
    };
  },
};

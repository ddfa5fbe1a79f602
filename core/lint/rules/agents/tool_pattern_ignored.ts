import { code } from "../../../base/text.ts";
import { declaredTools, loadedWith } from "../../../model/agents/agent.ts";
import { disallowedEntries } from "../../../model/agents/fields.ts";
import { entryPlace } from "../../../model/written_fields.ts";
import { parsePermissionRule } from "../../../syntax/permission.ts";
import { toolPatternsLimit } from "../../../tables/gates/tool_patterns.ts";
import { toolOf } from "../../../tables/tools.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";

const TAKE_PATTERNS = ["Bash", "PowerShell", "Read", "Edit", "Write", "WebFetch"];

export const toolPatternIgnored: Rule<AgentSubject> = {
  id: "tool-pattern-ignored",
  title: "Pattern in tools has no effect",
  severity: "error",
  summary: "A pattern in `tools`, which limits nothing.",
  why: "`tools: Bash(git diff:*)` gives the agent all of `Bash`. It can run whatever the session's permissions " +
    "allow, and the pattern approves nothing either.",
  bad: { ".claude/agents/a.md": agent("reviewer", "tools: Read, Bash(git diff:*)") },
  good: { ".claude/agents/a.md": agent("reviewer", "tools: Read, Bash") },
  subjects: agentSubjects,
  *check(subject, release) {
    const agent = loadedWith(subject, release, "tools");
    const entries = agent && declaredTools(agent);
    if (!entries?.some((entry) => entry.includes("("))) return;
    for (const tool of TAKE_PATTERNS) {
      const own = entries.filter((entry) => toolOf(entry) === tool);
      if (own.length === 0 || own.some((entry) => (parsePermissionRule(entry)?.specifier ?? "*") === "*")) continue;
      if (disallowedEntries(agent!, release).map(toolOf).includes(tool) || release.read(toolPatternsLimit)) continue;
      yield {
        file: subject.file,
        extent: entryPlace(subject.file, "tools", own[0]),
        message: `${code(agent!.id)} gets all of ${code(tool)}: a pattern in \`tools\` limits nothing`,
        help: `write ${code(tool)}, and limit it with \`permissions\` in settings or with a PreToolUse hook`,
        // The case runs Bash only.
        severity: tool === "Bash" ? "error" : "warning",
      };
    }
  },
};

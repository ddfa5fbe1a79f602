import { code } from "../../../base/text.ts";
import { declaredTools, loadedWith } from "../../../model/agents/agent.ts";
import { disallowedEntries, offers } from "../../../model/agents/fields.ts";
import { TOOL_FOR_PATHS } from "../../../model/permissions/rule_flaws.ts";
import { entryPlace } from "../../../model/written_fields.ts";
import { KNOWN_TOOLS, toolOf } from "../../../tables/tools.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent, json, SETTINGS } from "../_examples.ts";

export const disallowedToolsMisfire: Rule<AgentSubject> = {
  id: "disallowed-tools-misfire",
  title: "disallowedTools removes too much or nothing",
  severity: "error",
  summary: "An entry of `disallowedTools` that removes more than it names, or nothing.",
  why: "The field takes whole tools. `Bash(rm:*)` removes all of `Bash`, and `*` removes nothing.",
  bad: { ".claude/agents/a.md": agent("tester", "tools: Read, Bash", "disallowedTools: Bash(rm:*)") },
  good: {
    ".claude/agents/a.md": agent("tester", "tools: Read, Bash"),
    [SETTINGS]: json({ permissions: { deny: ["Bash(rm:*)"] } }),
  },
  subjects: agentSubjects,
  *check(subject, release) {
    const { file } = subject;
    const agent = loadedWith(subject, release, "disallowedTools");
    if (!agent) return;
    const entries = disallowedEntries(agent, release);
    if (entries.includes("*") && declaredTools(agent)?.length !== 0) {
      yield {
        file,
        extent: entryPlace(file, "disallowedTools", "*"),
        message: `${code(agent.id)} keeps its tools: \`*\` in \`disallowedTools\` removes nothing`,
        help: "take it out, and list what the agent may use in `tools`",
      };
    }
    for (const tool of new Set(entries.map(toolOf))) {
      const own = entries.filter((entry) => toolOf(entry) === tool);
      const whole = own.some((entry) => !entry.includes("(") || entry.endsWith("(*)"));
      if (whole || !KNOWN_TOOLS.includes(tool) || !offers(agent, tool)) continue;
      yield {
        file,
        extent: entryPlace(file, "disallowedTools", own[0]),
        message: `${code(agent.id)} loses all of ${code(tool)}, not only ${code(own[0])}`,
        help: `take it out and put ${code(own[0].replace(tool, TOOL_FOR_PATHS.get(tool) ?? tool))} into ` +
          `\`permissions.deny\` in settings, which binds the whole session, or write ${
            code(tool)
          } if all of it should go`,
        // The case runs Bash only.
        severity: tool === "Bash" ? "error" : "warning",
      };
    }
  },
};

import { code } from "../../../base/text.ts";
import { declaredTools, loadedWith } from "../../../model/agents/agent.ts";
import { entryPlace } from "../../../model/written_fields.ts";
import { wholeServerInTools } from "../../../tables/gates/mcp.ts";
import { orTarget } from "../../../tables/gates/or_target.ts";
import { isWholeServer } from "../../../tables/tools.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";

export const mcpServerNotGranted: Rule<AgentSubject> = {
  id: "mcp-server-not-granted",
  title: "Whole MCP server in an agent's tools",
  severity: "error",
  summary: "A whole MCP server in `tools`, on a release that takes only single tools.",
  why:
    "Older releases ignore `mcp__db` and `mcp__db__*` as unknown names, so the agent gets none of that server's tools.",
  bad: { ".claude/agents/a.md": agent("analyst", "tools: Read, mcp__db__*") },
  good: { ".claude/agents/a.md": agent("analyst", "tools: Read, mcp__db__query") },
  subjects: agentSubjects,
  *check(subject, release) {
    const agent = loadedWith(subject, release, "mcp__");
    if (!agent) return;
    for (const entry of declaredTools(agent) ?? []) {
      if (!isWholeServer(entry) || release.read(wholeServerInTools)) continue;
      yield {
        file: subject.file,
        extent: entryPlace(subject.file, "tools", entry),
        message: `${code(agent.id)} gets no tool from ${
          code(entry)
        }: this release accepts only single MCP tools in \`tools\``,
        help: orTarget("list each of its tools", wholeServerInTools),
      };
    }
  },
};

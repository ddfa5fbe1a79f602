import { code } from "../../../base/text.ts";
import { loadedWith } from "../../../model/agents/agent.ts";
import { closedGate, isIgnoredInPlugin } from "../../../model/agents/fields.ts";
import { agentServerFlaws } from "../../../model/mcp/agent_servers.ts";
import { fieldExtent } from "../../../model/written_fields.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";

const KEY = "mcpServers";

export const agentMcpServerSkipped: Rule<AgentSubject> = {
  id: "agent-mcp-server-skipped",
  title: "Agent's MCP server does not load",
  severity: "error",
  summary: "An MCP server in an agent's frontmatter that Claude Code rejects.",
  why: "In frontmatter, `mcpServers` is a list, not a map as in `.mcp.json`, and each item defines one server. The " +
    "agent loads all the same, without the server's tools.",
  bad: { ".claude/agents/a.md": agent("analyst", "mcpServers:", "  notes:", "    command: notes-server") },
  good: { ".claude/agents/a.md": agent("analyst", "mcpServers:", "  - notes:", "      command: notes-server") },
  subjects: agentSubjects,
  *check(subject, release) {
    const agent = loadedWith(subject, release, KEY);
    if (!agent || isIgnoredInPlugin(agent, KEY) || closedGate(agent, KEY, release)) return;
    for (const { name, reason, advice } of agentServerFlaws(agent.fields.get(KEY), release)) {
      const lost = name === undefined ? `a server from \`${KEY}\`` : `the MCP server ${code(name)}`;
      const { file } = subject;
      yield {
        file,
        extent: fieldExtent(file, KEY),
        message: `${code(agent.id)} does not get ${lost}: ${reason}`,
        help: advice,
      };
    }
  },
};

import { code } from "../../../base/text.ts";
import { declaredTools, loadedWith } from "../../../model/agents/agent.ts";
import { isAlwaysInBackground } from "../../../model/agents/fields.ts";
import { sessionWith } from "../../../model/session/effective/context.ts";
import { isForegroundOnly, isMainOnly, isReplacedByBash } from "../../../model/session/effective/tools.ts";
import { entryPlace } from "../../../model/written_fields.ts";
import { findBlock } from "../../../syntax/frontmatter_block.ts";
import { toolOf } from "../../../tables/tools.ts";
import { type AgentSubject, agentSubjects, isMainAgent } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";

export const toolWithheld: Rule<AgentSubject> = {
  id: "tool-withheld",
  title: "Listed tool is not available to a subagent",
  severity: "warning",
  summary: "A tool that an agent lists and does not get.",
  why: "Some tools, such as `AskUserQuestion`, exist only in the main conversation, and others only in the " +
    "foreground. `Glob` and `Grep` are left out for an agent that has `Bash`, which gets a note when the prompt asks for them by name.",
  bad: { ".claude/agents/a.md": agent("reviewer", "tools: Read, AskUserQuestion") },
  good: { ".claude/agents/a.md": agent("reviewer", "tools: Read") },
  subjects: agentSubjects,
  *check(subject, release, workspace) {
    const { file } = subject;
    const agent = loadedWith(subject, release, "tools");
    if (!agent || isMainAgent(agent, workspace)) return;
    const tools = new Set(declaredTools(agent)?.map(toolOf));
    for (const tool of tools) {
      const about = (reason: string) => ({
        file,
        extent: entryPlace(file, "tools", tool),
        message: `${code(agent.id)} does not get ${code(tool)} ${reason}`,
      });
      if (isMainOnly(tool, agent, sessionWith([]), release, "default")) {
        yield {
          ...about("as a subagent"),
          help: "take it out and have the agent report back instead, or name this agent in the `agent` setting",
          // These two only wait for other work, so an agent does its job without them.
          severity: tool === "TaskOutput" || tool === "WaitForMcpServers" ? "note" : "warning",
        };
      } else if (isForegroundOnly(tool) && isAlwaysInBackground(agent, release)) {
        yield { ...about("in the background"), help: "take out the tool, or `background`" };
      } else if (
        tools.has("Bash") && asksFor(file.text!, tool) && isReplacedByBash(tool, release)
      ) {
        yield {
          ...about("because it has `Bash`"),
          help: `take ${code(tool)} out of \`tools\`, and have the prompt search with \`Bash\``,
          severity: "note",
        };
      }
    }
  },
};

function asksFor(text: string, tool: string): boolean {
  const body = findBlock(text)?.body ?? "";
  return body.includes(`\`${tool}\``) || body.includes(`${tool} tool`);
}

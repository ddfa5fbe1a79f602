import { code } from "../../../base/text.ts";
import { type Agent, declaredTools, loadedWith } from "../../../model/agents/agent.ts";
import { isSet } from "../../../model/agents/fields.ts";
import { entryPlace } from "../../../model/written_fields.ts";
import { findBlock } from "../../../syntax/frontmatter_block.ts";
import { backgroundField } from "../../../tables/gates/agent_fields.ts";
import { bashReplacesSearchTools, scheduleWakeupInSubagents } from "../../../tables/gates/tools.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { BACKGROUND_TOOLS, FORMER_TOOLS, KNOWN_TOOLS, MAIN_ONLY_TOOLS, toolOf } from "../../../tables/tools.ts";
import { type AgentSubject, agentSubjects, isMainAgent } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";

const FOREGROUND_TOOLS = KNOWN_TOOLS.filter((tool) =>
  ![BACKGROUND_TOOLS, FORMER_TOOLS, MAIN_ONLY_TOOLS].some((tools) => tools.includes(tool))
);

export const toolWithheld: Rule<AgentSubject> = {
  id: "tool-withheld",
  severity: "warning",
  summary: "A tool that an agent lists and does not get.",
  why: "Some tools, such as `AskUserQuestion`, exist only in the main conversation, and others only in the " +
    "foreground. `Glob` and `Grep` give way to `Bash`, which gets a note when the prompt asks for them by name.",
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
      if (isMainOnly(tool, agent, release)) {
        yield {
          ...about("as a subagent"),
          help: "take it out and have the agent report back instead, unless it runs with `--agent`",
          // These two only wait for other work, so an agent does its job without them.
          severity: tool === "TaskOutput" || tool === "WaitForMcpServers" ? "note" : "warning",
        };
      } else if (FOREGROUND_TOOLS.includes(tool) && isSet(agent, "background") && release.read(backgroundField)) {
        yield { ...about("in the background"), help: "take out the tool, or `background`" };
      } else if (
        (tool === "Glob" || tool === "Grep") && tools.has("Bash") && asksFor(file.text!, tool) &&
        release.read(bashReplacesSearchTools)
      ) {
        yield { ...about("beside `Bash`"), help: "let the prompt allow searching through `Bash`", severity: "note" };
      }
    }
  },
};

function isMainOnly(tool: string, { fields, plugin }: Agent, release: Release): boolean {
  if (tool === "ExitPlanMode") return plugin !== undefined || fields.get("permissionMode") !== "plan";
  return MAIN_ONLY_TOOLS.includes(tool) && (tool !== "ScheduleWakeup" || !release.read(scheduleWakeupInSubagents));
}

function asksFor(text: string, tool: string): boolean {
  const body = findBlock(text)?.body ?? "";
  return body.includes(`\`${tool}\``) || body.includes(`${tool} tool`);
}

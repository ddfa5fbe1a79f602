import { code } from "../../../base/text.ts";
import { declaredTools, loadedWith } from "../../../model/agents/agent.ts";
import { disallowedEntries, offers } from "../../../model/agents/fields.ts";
import { lacksBash } from "../../../model/session/effective/shells.ts";
import { entryPlace } from "../../../model/written_fields.ts";
import { toolOf } from "../../../tables/tools.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";
import { addEntries, bashAlone, mayUsePowerShell } from "./_shell_tools.ts";

export const agentMissesPowerShell: Rule<AgentSubject> = {
  id: "agent-misses-powershell",
  title: "Agent's tools name Bash alone",
  severity: "warning",
  platforms: ["windows"],
  summary: "An agent that lists `Bash` and not `PowerShell` in `tools` or `disallowedTools`.",
  why: "Windows without Git Bash has no Bash tool, so an agent that lists only that shell cannot run a command. An " +
    "agent that is kept from `Bash` alone still runs commands with the PowerShell tool. Where there is no such tool, " +
    "its name does no harm.",
  bad: { ".claude/agents/a.md": agent("tester", "tools: Read, Bash") },
  good: { ".claude/agents/a.md": agent("tester", "tools: Read, Bash, PowerShell") },
  subjects: agentSubjects,
  *check(subject, release) {
    const { file } = subject;
    const agent = loadedWith(subject, release, "Bash");
    if (!agent) return;
    const disallowed = disallowedEntries(agent, release);
    const barred = bashAlone(disallowed).at(-1);
    const granted = bashAlone(declaredTools(agent) ?? []).at(-1);
    const about = (key: string, entry: string) => ({
      file,
      extent: entryPlace(file, key, entry),
      help: `add \`PowerShell\` to ${code(key)}`,
      // Either field takes whole tools, so with a pattern the author has another fault to settle first.
      fix: entry === "Bash" ? addEntries(file, key, entry, ["PowerShell"]) : undefined,
    });
    if (barred && offers(agent, "PowerShell") && mayUsePowerShell(release)) {
      const message = `${code(agent.id)} is kept from Bash, but can run commands with the PowerShell tool`;
      yield { ...about("disallowedTools", barred), message };
    }
    const isKeptFromShells = disallowed.map(toolOf).some((tool) => tool === "Bash" || tool === "PowerShell");
    if (granted && !isKeptFromShells && lacksBash(release)) {
      const message = `${code(agent.id)} cannot run commands: it lists Bash, and the only shell tool is PowerShell`;
      yield { ...about("tools", granted), message };
    }
  },
};

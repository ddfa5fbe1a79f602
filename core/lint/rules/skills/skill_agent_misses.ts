import { replace, unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { idsMeantBy } from "../../../model/agents/lookup.ts";
import { entryExtent, entryPlace } from "../../../model/written_fields.ts";
import { pluginSkillsFork, skillAgentNeedsExactId } from "../../../tables/gates/skills.ts";
import { knownIds } from "../../../workspace/agents.ts";
import type { SkillFile } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { agent, markdown, plugin } from "../_examples.ts";
import { judgeMiss, missHelp } from "../agents/_references.ts";
import { skillField } from "./_skills.ts";

const withAgent = (name: string): Record<string, string> =>
  plugin({
    "agents/review/sec.md": agent("sec"),
    "skills/audit/SKILL.md": markdown("description: Audits a change.", "context: fork", `agent: ${name}`),
  });

export const skillAgentMisses: Rule<SkillFile> = {
  id: "skill-agent-misses",
  severity: "error",
  summary: "A skill or command whose `agent` is no agent's full id.",
  why: "The key takes the exact id, even for an agent of the same plugin. With any other name a built-in agent runs " +
    "in its place, without the prompt and the limits of the one that was meant, and nothing says so.",
  bad: withAgent("sec"),
  good: withAgent("kit:review:sec"),
  subjects: ({ skillFiles }) => skillFiles,
  *check({ file, plugin }, release, workspace) {
    const name = skillField(file, "agent", release);
    if (!name || skillField(file, "context", release) !== "fork") return;
    if (plugin && !release.read(pluginSkillsFork)) return;
    const ids = knownIds(workspace, release);
    if (ids.includes(name) || !release.read(skillAgentNeedsExactId)) return;
    const miss = judgeMiss(name, plugin, workspace, release);
    if (!miss) return;
    const exact = entryExtent(file, "agent", name);
    const meant = idsMeantBy(name, ids).filter((id) =>
      !plugin || !id.includes(":") || id.startsWith(`${plugin.name}:`)
    );
    yield {
      file,
      extent: entryPlace(file, "agent", name),
      message: `This does not run as ${code(name)}: no agent in these files has exactly that id`,
      help: missHelp(miss),
      severity: miss.severity,
      fix: exact && meant.length === 1 && /^[\w:-]+$/.test(meant[0]) ? unsafeFix(replace(exact, meant[0])) : undefined,
    };
  },
};

import { replace, unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { idsMeantBy } from "../../../model/agents/lookup.ts";
import { forkOf, selectsAgent } from "../../../model/skills/fork.ts";
import { loadedSkill, type SkillFile } from "../../../model/skills/skill.ts";
import { entryExtent, entryPlace, writtenField } from "../../../model/written_fields.ts";
import { knownIds } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent, markdown, plugin } from "../_examples.ts";
import { diagnoseName, missHelp } from "../agents/_references.ts";

const withAgent = (name: string): Record<string, string> =>
  plugin({
    "agents/review/sec.md": agent("sec"),
    "skills/audit/SKILL.md": markdown("description: Audits a change.", "context: fork", `agent: ${name}`),
  });

export const skillAgentMisses: Rule<SkillFile> = {
  id: "skill-agent-misses",
  title: "A skill's `agent` matches no agent",
  severity: "error",
  summary: "A skill or command whose `agent` is not the full id of any agent.",
  why: "The key takes the exact id, even for an agent of the same plugin. With any other name a built-in agent runs " +
    "in its place, without the prompt and the limits of the one that was meant, and Claude Code shows no error.",
  bad: withAgent("sec"),
  good: withAgent("kit:review:sec"),
  subjects: ({ skillFiles }) => skillFiles,
  *check(skill, release, workspace) {
    const { file, plugin } = skill;
    const { outcome, agent: name } = writtenField(file, "agent") ? forkOf(skill, release) : {};
    if (!name || outcome !== "forked" || !loadedSkill(skill, release)) return;
    const ids = knownIds(workspace, release);
    if (selectsAgent(name, ids, release)) return;
    const miss = diagnoseName(name, plugin, workspace, release);
    if (!miss) return;
    const exact = entryExtent(file, "agent", name);
    const meant = idsMeantBy(name, ids).filter((id) =>
      !plugin || !id.includes(":") || id.startsWith(`${plugin.name}:`)
    );
    yield {
      file,
      extent: entryPlace(file, "agent", name),
      message: `This ${skill.kind} does not run in ${code(name)}: no agent in these files has exactly that id`,
      help: missHelp(miss),
      severity: miss.severity,
      isAbsence: miss.isAbsence,
      fix: exact && meant.length === 1 && /^[\w:-]+$/.test(meant[0]) ? unsafeFix(replace(exact, meant[0])) : undefined,
    };
  },
};

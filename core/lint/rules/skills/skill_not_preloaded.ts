import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { loadedWith } from "../../../model/agents/agent.ts";
import { preloadsOf } from "../../../model/skills/preload.ts";
import { entryPlace, writtenField } from "../../../model/written_fields.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import { knownSkills } from "../../../workspace/skills.ts";
import type { Rule } from "../../rule.ts";
import { agent, markdown, plugin } from "../_examples.ts";

const withSkill = (...lines: string[]): Record<string, string> =>
  plugin({
    "agents/a.md": agent("reviewer", "skills: style"),
    "skills/style/SKILL.md": markdown("description: The house style.", ...lines),
  });

export const skillNotPreloaded: Rule<AgentSubject> = {
  id: "skill-not-preloaded",
  title: "An agent starts without a skill that it lists",
  severity: "warning",
  summary: "An entry of an agent's `skills` that loads nothing.",
  why:
    "A skill that is missing, or has `disable-model-invocation: true`, is skipped without an error, and the agent works " +
    "without it.",
  bad: withSkill("disable-model-invocation: true"),
  good: withSkill(),
  subjects: agentSubjects,
  *check(subject, release, { skillTrees, plugins }) {
    const { file } = subject;
    const agent = writtenField(file, "skills") && loadedWith(subject, release, "skills");
    if (!agent) return;
    const skills = knownSkills(skillTrees, release);
    for (const { entry, outcome } of preloadsOf(agent, skills, release)) {
      const about = { file, extent: entryPlace(file, "skills", entry) };
      const loss = `${code(agent.id)} starts without ${code(entry)}`;
      const isOutside = entry.includes(":") && !plugins.some(({ name }) => entry.startsWith(`${name}:`));
      if (outcome === "user-only") {
        const message = `${loss}: that skill has \`disable-model-invocation: true\``;
        yield { ...about, message, help: "remove that key from the skill, or the skill from this list" };
      } else if (outcome === "missing" && !isOutside && /^[\w:.-]+$/.test(entry)) {
        const meant = nearest(entry, skills.map(({ id }) => entry.includes(":") ? id : id.replace(/^.*:/, "")));
        const help = meant ? `did you mean ${code(meant)}?` : "add the skill, unless it is defined outside these files";
        yield { ...about, message: `${loss}: no skill in these files has that name`, help, isAbsence: true };
      }
    }
  },
};

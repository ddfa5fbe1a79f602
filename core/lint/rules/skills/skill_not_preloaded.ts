import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { valueAt } from "../../../base/values.ts";
import { loadedWith } from "../../../model/agents/agent.ts";
import { readManifest } from "../../../model/plugins/manifest.ts";
import type { Plugin } from "../../../model/plugins/plugin.ts";
import { entryPlace, writtenField } from "../../../model/written_fields.ts";
import { splitTools } from "../../../syntax/tool_list.ts";
import { skillsField } from "../../../tables/gates/agent_fields.ts";
import { manualSkillsPreload } from "../../../tables/gates/skills.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { SkillFile } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { agent, markdown, plugin } from "../_examples.ts";
import { skillField } from "./_skills.ts";

const withSkill = (...lines: string[]): Record<string, string> =>
  plugin({
    "agents/a.md": agent("reviewer", "skills: style"),
    "skills/style/SKILL.md": markdown("description: The house style.", ...lines),
  });

export const skillNotPreloaded: Rule<AgentSubject> = {
  id: "skill-not-preloaded",
  severity: "warning",
  summary: "An entry of an agent's `skills` that loads nothing.",
  why: "A skill that is missing, or has `disable-model-invocation: true`, is skipped in silence, and the agent works " +
    "without it.",
  bad: withSkill("disable-model-invocation: true"),
  good: withSkill(),
  subjects: agentSubjects,
  *check(subject, release, { skillFiles, plugins }) {
    const { file, tree } = subject;
    const agent = writtenField(file, "skills") && loadedWith(subject, release, "skills");
    const entries = splitTools(agent?.fields.get("skills")).filter((entry) => /^[\w:.-]+$/.test(entry));
    if (!agent || entries.length === 0 || !release.read(skillsField)) return;
    for (const entry of entries) {
      const owner = plugins.find(({ name }) => entry.startsWith(`${name}:`));
      if (!owner && entry.includes(":")) continue;
      const name = entry.slice(entry.lastIndexOf(":") + 1);
      const skills = skillFiles.filter((skill) => !owner || skill.plugin?.name === owner.name);
      const matches = skills.filter((skill) => namesOf(skill, release).includes(name));
      const about = { file, extent: entryPlace(file, "skills", entry) };
      const loss = `${code(agent.id)} starts without ${code(entry)}`;
      if (matches.length === 0) {
        if (hasOtherFolders(owner ?? tree.plugin)) continue;
        const meant = nearest(name, skills.flatMap((skill) => namesOf(skill, release)));
        const help = meant ? `did you mean ${code(meant)}?` : "add the skill, unless it is defined outside these files";
        yield { ...about, message: `${loss}: no skill in these files has that name`, help };
      } else if (
        matches.every(({ file }) => skillField(file, "disable-model-invocation", release) === "true") &&
        !release.read(manualSkillsPreload)
      ) {
        const message = `${loss}: that skill has \`disable-model-invocation: true\``;
        yield { ...about, message, help: "take that key out of the skill, or the skill out of this list" };
      }
    }
  },
};

function namesOf({ file }: SkillFile, release: Release): string[] {
  const onDisk = file.name === "SKILL.md" ? file.parent!.name : file.name.slice(0, -".md".length);
  return [onDisk, skillField(file, "name", release) ?? onDisk];
}

// Discovery reads only the default folders.
function hasOtherFolders(plugin: Plugin | undefined): boolean {
  const manifest = plugin && readManifest(plugin.folder).json?.value;
  return ["skills", "commands"].some((key) => valueAt(manifest, key) !== undefined);
}

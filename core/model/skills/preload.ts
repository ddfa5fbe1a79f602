import { splitTools } from "../../syntax/tool_list.ts";
import { skillsField } from "../../tables/gates/agent_fields.ts";
import { manualSkillsPreload } from "../../tables/gates/skills.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Agent } from "../agents/agent.ts";
import { isUserOnly } from "./fields.ts";
import { type Skill, skillText } from "./skill.ts";

/** What becomes of one entry of an agent's `skills`. */
export type Preload =
  | { readonly entry: string; readonly outcome: "missing"; readonly skill?: undefined }
  | { readonly entry: string; readonly outcome: "preloaded" | "user-only"; readonly skill: Skill };

/** Looks up each entry of an agent's `skills`. Empty on a release that does not read the field. */
export function preloadsOf(agent: Agent, skills: readonly Skill[], release: Release): Preload[] {
  const entries = [...new Set(splitTools(agent.fields.get("skills")))];
  if (entries.length === 0 || !release.read(skillsField)) return [];
  return entries.map((entry) => {
    const skill = skillToPreload(entry, agent.plugin, skills, release);
    if (!skill) return { entry, outcome: "missing" };
    const isRefused = isUserOnly(skill, release) && !release.read(manualSkillsPreload);
    return { entry, outcome: isRefused ? "user-only" : "preloaded", skill };
  });
}

/** The skill that an entry names, in an agent of this plugin or of none. */
export function skillToPreload(
  entry: string,
  plugin: string | undefined,
  skills: readonly Skill[],
  release: Release,
): Skill | undefined {
  return skills.find(({ id }) => id === entry) ??
    skills.find(({ id }) => id === `${plugin}:${entry}`) ??
    skills.find(({ id }) => id.endsWith(`:${entry}`)) ??
    skills.find((skill) => namesFromField(skill, release).includes(entry));
}

function namesFromField(skill: Skill, release: Release): string[] {
  const name = skillText(skill, "name", release);
  return name === undefined ? [] : [name, ...skill.plugin ? [`${skill.plugin.name}:${name}`] : []];
}

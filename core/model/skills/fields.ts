import { asText } from "../../base/values.ts";
import { scopedSkillsWait, undescribedSkillsListed } from "../../tables/gates/listings.ts";
import { displayNameKeepsPrefix, skillBooleanWords } from "../../tables/gates/skills.ts";
import type { Release } from "../../tables/releases/release.ts";
import { pathsOf } from "../instructions/paths.ts";
import { type Skill, skillBody, skillField, type SkillSource, skillText } from "./skill.ts";

const FIRST_LINE_LENGTH = 100;

/** What a release makes of the value of a key that takes `true` or `false`. Any other value counts as `false`. */
export function skillFlag(skill: SkillSource, key: string, release: Release): boolean | undefined {
  const value = skillField(skill, key, release);
  if (value === undefined) return undefined;
  if (value === true || value === "true") return true;
  if (typeof value === "object" || !/^(true|yes|on|1)$/i.test(String(value).trim())) return false;
  return release.read(skillBooleanWords);
}

/** Whether `disable-model-invocation` keeps Claude from invoking a skill. */
export function isUserOnly(skill: SkillSource, release: Release): boolean {
  return skillFlag(skill, "disable-model-invocation", release) === true;
}

/** Whether a skill is among the slash commands that a session lists at startup, unless a setting turns it off. */
export function isSlashCommand(skill: Skill, release: Release): boolean {
  if (skillFlag(skill, "user-invocable", release) === false) return false;
  return !awaitedPaths(skill, release);
}

/** The patterns of which a file must match one before the skill is offered, or `undefined` when it does not wait. */
export function awaitedPaths(skill: SkillSource, release: Release): string[] | undefined {
  if (skillField(skill, "paths", release) === undefined || skill.plugin || skill.kind === "command") return undefined;
  return release.read(scopedSkillsWait) ? pathsOf(skill.file, release) : undefined;
}

/** What the `/` menu shows for a skill. */
export function displayNameOf(skill: Skill, release: Release): string {
  const { id, kind, plugin } = skill;
  const name = kind === "skill" || plugin ? skillText(skill, "name", release) : undefined;
  if (name === undefined || name === id) return id;
  if (!plugin || name.startsWith(`${plugin.name}:`) || !release.read(displayNameKeepsPrefix)) return name;
  return id.slice(0, id.lastIndexOf(":") + 1) + name;
}

/** What Claude is told that a skill is for, or `undefined` when the lack of a description keeps it off the listing. */
export function descriptionOf(skill: SkillSource, release: Release): string | undefined {
  const written = skillText(skill, "description", release)?.trim();
  const when = skillField(skill, "when_to_use", release);
  const whenText = when === null || when === undefined ? "" : asText(when);
  if (whenText) return `${written || firstLine(skill, release)} - ${whenText}`;
  if (written) return written;
  const isListed = !skill.plugin && (skill.kind === "command" || release.read(undescribedSkillsListed));
  return isListed ? firstLine(skill, release) : undefined;
}

function firstLine(skill: SkillSource, release: Release): string {
  const line = /\S.*/.exec(skillBody(skill, release))?.[0].trim().replace(/^#+\s+(?=.)/, "");
  if (line === undefined) {
    return skill.plugin ? `Plugin ${skill.kind}` : skill.kind === "skill" ? "Skill" : "Custom command";
  }
  return line.length > FIRST_LINE_LENGTH ? `${line.slice(0, FIRST_LINE_LENGTH - 3)}...` : line;
}

import { asText } from "../../base/values.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import { scopedSkillsWait, undescribedSkillsListed } from "../../tables/gates/listings.ts";
import {
  displayNameKeepsPrefix,
  hiddenSkillsUnlisted,
  pluginBooleanWords,
  skillBackgroundField,
  skillBooleanWords,
  skillDisallowedTools,
  skillEffortField,
  skillPathsList,
  spacedNamesInvocable,
} from "../../tables/gates/skills.ts";
import type { Release } from "../../tables/releases/release.ts";
import { pathsOf } from "../instructions/paths.ts";
import { type Skill, skillBody, skillField, type SkillSource, skillText } from "./skill.ts";

/** The keys that say who may invoke a skill. */
export const BOOLEAN_KEYS: readonly string[] = ["disable-model-invocation", "user-invocable"];

/** The documented frontmatter keys of skills and commands. */
// deno-fmt-ignore
export const SKILL_KEYS: readonly string[] = [
  ...BOOLEAN_KEYS, "name", "description", "when_to_use", "argument-hint", "arguments", "allowed-tools",
  "disallowed-tools", "model", "effort", "context", "agent", "background", "hooks", "paths", "shell", "metadata",
  "license", "compatibility",
];

/** The documented values of the keys that take one of a few words. */
export const SKILL_VALUES: Readonly<Record<string, readonly string[]>> = {
  context: ["fork"],
  effort: ["low", "medium", "high", "xhigh", "max"],
  shell: ["bash", "powershell"],
};

/** Why a key has no effect. `worksWith` is set when another release does read it. */
export interface IgnoredField {
  readonly reason: string;
  readonly worksWith?: Gate<boolean>;
}

const FIRST_LINE_LENGTH = 100;

/** What a release makes of the value of a key that takes `true` or `false`. Any other value counts as `false`. */
export function skillFlag(skill: SkillSource, key: string, release: Release): boolean | undefined {
  const value = skillField(skill, key, release);
  if (value === undefined) return undefined;
  if (value === true || value === "true") return true;
  if (typeof value === "object" || !/^(true|yes|on|1)$/i.test(String(value).trim())) return false;
  return release.read(skill.plugin ? pluginBooleanWords : skillBooleanWords);
}

/** Whether `disable-model-invocation` keeps Claude from invoking a skill. */
export function isUserOnly(skill: SkillSource, release: Release): boolean {
  return skillFlag(skill, "disable-model-invocation", release) === true;
}

/** Whether a skill is among the slash commands that a session lists at startup, unless a setting turns it off. */
export function isSlashCommand(skill: Skill, release: Release): boolean {
  if (skillFlag(skill, "user-invocable", release) === false && release.read(hiddenSkillsUnlisted)) return false;
  return (!/\s/.test(skill.id) || release.read(spacedNamesInvocable)) && !awaitedPaths(skill, release);
}

/** The patterns of which a file must match one before the skill is offered, or `undefined` when it does not wait. */
export function awaitedPaths(skill: SkillSource, release: Release): string[] | undefined {
  if (skillField(skill, "paths", release) === undefined || whyIgnored(skill, "paths", release)) return undefined;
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

/** Why a documented key has no effect in this skill on this release, if it has none. */
export function whyIgnored(skill: SkillSource, key: string, release: Release): IgnoredField | undefined {
  const unless = (gate: Gate<boolean>): IgnoredField | undefined =>
    release.read(gate) ? undefined : { reason: "this release does not read it", worksWith: gate };
  switch (key) {
    case "disallowed-tools":
      return unless(skillDisallowedTools);
    case "effort":
      return unless(skillEffortField);
    case "background":
      return skillText(skill, "context", release) === "fork"
        ? unless(skillBackgroundField)
        : { reason: "it applies only with `context: fork`" };
    case "paths":
      if (skill.kind === "command") return { reason: "Claude Code does not read it in a command" };
      if (skill.plugin) return { reason: "a plugin's skill is offered to Claude from the start" };
      return Array.isArray(skillField(skill, key, release)) && !release.read(skillPathsList)
        ? { reason: "this release takes it only as a string", worksWith: skillPathsList }
        : undefined;
  }
}

function firstLine(skill: SkillSource, release: Release): string {
  const line = /\S.*/.exec(skillBody(skill, release))?.[0].trim().replace(/^#+\s+(?=.)/, "");
  if (line === undefined) {
    return skill.plugin ? `Plugin ${skill.kind}` : skill.kind === "skill" ? "Skill" : "Custom command";
  }
  return line.length > FIRST_LINE_LENGTH ? `${line.slice(0, FIRST_LINE_LENGTH - 3)}...` : line;
}

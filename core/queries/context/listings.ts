import { count, listed } from "../../base/text.ts";
import type { Agent } from "../../model/agents/agent.ts";
import { toldOf } from "../../model/agents/listing.ts";
import { effectiveSpawnability } from "../../model/permissions/deny_rules.ts";
import type { Surroundings } from "../../model/session/effective/context.ts";
import { fieldEffect } from "../../model/session/effective/fields.ts";
import { setting } from "../../model/settings/settings.ts";
import { isManual, type Skill } from "../../model/skills/skills.ts";
import { splitTools } from "../../syntax/tool_list.ts";
import {
  agentsListedAtStart,
  descriptionCapSetting,
  scopedSkillsWait,
  skillDescriptionCap,
  skillOverridesSetting,
  undescribedSkillsListed,
} from "../../tables/gates/listings.ts";
import { manualSkillsPreload } from "../../tables/gates/skills.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { LaterPart, LeftOut, Part, Parts } from "./part.ts";

/** The lines that tell the model which agents it can spawn. Built-in agents are part of Claude Code's own text. */
export function agentListing(session: Surroundings, release: Release): Parts {
  const parts: Part[] = [];
  const leftOut: LeftOut[] = [];
  for (const agent of session.agents.filter(({ scope }) => scope !== "builtin")) {
    const { id: name, file } = agent;
    const { value: spawnable, reason } = effectiveSpawnability(agent, session, release);
    const told = toldOf(agent, release);
    if (!spawnable) leftOut.push({ name, file, reason });
    else if (!release.read(agentsListedAtStart)) leftOut.push({ name, file, reason: "no agent is listed at start-up" });
    else if (!told) leftOut.push({ name, file, reason: "its id holds a `<` or an invisible character" });
    else parts.push({ name, file, text: `- ${name}: ${told.description} (Tools: ${told.tools ?? "All tools"})\n` });
  }
  return { parts, leftOut };
}

/** The lines that tell the model which skills it can invoke, and what of each skill arrives later. */
export function skillListing(
  skills: readonly Skill[],
  session: Surroundings,
  release: Release,
): Parts & { readonly later: readonly LaterPart[] } {
  const parts: Part[] = [];
  const later: LaterPart[] = [];
  const leftOut: LeftOut[] = [];
  for (const skill of skills) {
    const { name, file, body } = skill;
    const written = skill.plugin ? undefined : setting(session.settings, "skillOverrides", name);
    const override = written !== undefined && release.read(skillOverridesSetting) ? written : undefined;
    if (override === "off") {
      leftOut.push({ name, file, reason: "`skillOverrides` turns it off" });
      continue;
    }
    const description = descriptionOf(skill, release);
    const paths = [skill.fields.get("paths")].flat().filter((path) => typeof path === "string" && path !== "");
    let trigger = "when it is invoked";
    if (isManual(skill) || override === "user-invocable-only") trigger = "not listed: when a person invokes it";
    else if (description === undefined) trigger = "not listed, for want of a description: when a person invokes it";
    else if (paths.length > 0 && release.read(scopedSkillsWait)) {
      trigger = `listed once a file that matches ${listed(paths.map(String), "or")} is touched`;
    } else parts.push(listingLine(skill, override === "name-only" ? "" : description, session, release));
    later.push({ name, file, text: body, trigger });
  }
  return { parts, later, leftOut };
}

/** The skills that a subagent's `skills` field loads whole. */
export function preloadedSkills(
  agent: Agent,
  skills: readonly Skill[],
  session: Surroundings,
  release: Release,
): Parts {
  const effect = fieldEffect("skills", agent, session, "foreground", release);
  const parts: Part[] = [];
  const leftOut: LeftOut[] = [];
  for (const name of new Set(effect ? splitTools(agent.fields.get("skills")) : [])) {
    const skill = skills.find((each) => each.name === name) ??
      skills.find((each) => each.name === `${agent.plugin}:${name}`) ??
      skills.find((each) => each.name.endsWith(`:${name}`) || each.fields.get("name") === name);
    if (!effect!.applies) leftOut.push({ name, reason: `not preloaded: ${effect!.reason}` });
    else if (!skill) leftOut.push({ name, reason: "not counted: no skill in these files has that name" });
    else if (isManual(skill) && !release.read(manualSkillsPreload)) {
      leftOut.push({ name, file: skill.file, reason: "not preloaded: it has `disable-model-invocation: true`" });
    } else parts.push({ name: skill.name, file: skill.file, text: skill.body });
  }
  return { parts, leftOut };
}

function descriptionOf({ fields, body, plugin }: Skill, release: Release): string | undefined {
  const written = ["description", "when_to_use"].map((key) => String(fields.get(key) ?? "").trim()).filter(Boolean);
  if (written.length > 0) return written.join(" - ");
  return !plugin && release.read(undescribedSkillsListed)
    ? body.split("\n", 1)[0].replace(/^#+/, "").trim()
    : undefined;
}

function capOn(description: string, session: Surroundings, release: Release): number {
  const written = setting(session.settings, "skillListingMaxDescChars");
  if (typeof written === "number" && written > 0 && release.read(descriptionCapSetting)) return written;
  const mayBeCut = skillDescriptionCap.history.some(({ value }) => value !== null && description.length > value);
  return (mayBeCut ? release.read(skillDescriptionCap) : null) ?? Infinity;
}

function listingLine({ name, file }: Skill, description: string, session: Surroundings, release: Release): Part {
  const cap = capOn(description, session, release);
  const part = { name, file, text: `- ${name}: ${description.slice(0, cap)}\n` };
  if (description.length <= cap) return part;
  return {
    ...part,
    cut: `its description loses ${count(description.length - cap, "character")} past the first ${cap}`,
  };
}

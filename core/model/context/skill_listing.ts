import { listed } from "../../base/text.ts";
import {
  descriptionCapSetting,
  scopedSkillsWait,
  skillDescriptionCap,
  skillOverridesSetting,
  undescribedSkillsListed,
} from "../../tables/gates/listings.ts";
import type { Release } from "../../tables/releases/release.ts";
import { bodyOf } from "../instructions/imports.ts";
import type { Surroundings } from "../session/effective/context.ts";
import { setting } from "../settings/settings.ts";
import { isUserOnly, type Skill, skillField } from "../skills/skill.ts";
import type { LaterPart, LeftOut, Part, Parts } from "./part.ts";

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
    const { id: name, file } = skill;
    const written = skill.plugin ? undefined : setting(session.settings, "skillOverrides", name);
    const override = written !== undefined && release.read(skillOverridesSetting) ? written : undefined;
    if (override === "off") {
      leftOut.push({ name, file, reason: "`skillOverrides` turns it off" });
      continue;
    }
    const description = descriptionOf(skill, release);
    const paths = [skillField(skill, "paths", release)].flat().filter((path) =>
      typeof path === "string" && path !== ""
    );
    let trigger = "when it is invoked";
    if (isUserOnly(skill, release) || override === "user-invocable-only") {
      trigger = "when a user invokes it; Claude cannot";
    } else if (description === undefined) {
      trigger = "when a user invokes it; it has no description, so Claude is not told of it";
    } else if (paths.length > 0 && release.read(scopedSkillsWait)) {
      trigger = `listed once a file that matches ${listed(paths.map(String), "or")} is read or edited`;
    } else parts.push(listingLine(skill, override === "name-only" ? "" : description, session, release));
    later.push({ name, file, text: bodyOf(file).trim(), trigger });
  }
  return { parts, later, leftOut };
}

function descriptionOf(skill: Skill, release: Release): string | undefined {
  const written = ["description", "when_to_use"].map((key) => String(skillField(skill, key, release) ?? "").trim())
    .filter(Boolean);
  if (written.length > 0) return written.join(" - ");
  return !skill.plugin && release.read(undescribedSkillsListed)
    ? bodyOf(skill.file).trim().split("\n", 1)[0].replace(/^#+/, "").trim()
    : undefined;
}

function capOn(description: string, session: Surroundings, release: Release): number {
  const written = setting(session.settings, "skillListingMaxDescChars");
  if (typeof written === "number" && written > 0 && release.read(descriptionCapSetting)) return written;
  const mayBeCut = skillDescriptionCap.history.some(({ value }) => value !== null && description.length > value);
  return (mayBeCut ? release.read(skillDescriptionCap) : null) ?? Infinity;
}

function listingLine({ id: name, file }: Skill, description: string, session: Surroundings, release: Release): Part {
  const cap = capOn(description, session, release);
  const part = { name, file, text: `- ${name}: ${description.slice(0, cap)}\n` };
  if (description.length <= cap) return part;
  return {
    ...part,
    cut: `its description is cut off after ${cap} characters, and loses ${description.length - cap}`,
  };
}

import { listed, withCommas } from "../../base/text.ts";
import {
  descriptionCapSetting,
  skillDescriptionCap,
  skillListingBudget,
  twinSkillsListed,
} from "../../tables/gates/listings.ts";
import type { Release } from "../../tables/releases/release.ts";
import { type Surroundings, variableIn } from "../session/effective/context.ts";
import { setting } from "../settings/settings.ts";
import { awaitedPaths, descriptionOf, isUserOnly } from "../skills/fields.ts";
import { skillBody, type SkillNotLoaded } from "../skills/skill.ts";
import { offer, type SessionSkill, type SessionSkills } from "../skills/skills.ts";
import type { LaterPart, Part, Parts } from "./part.ts";

/** The context window for which the listing's budget is worked out. Larger windows get more. */
export const SMALL_WINDOW_TOKENS = 200_000;

const CHARACTERS_PER_TOKEN = 4;

/** The lines that tell the model which skills it can invoke, and what of each skill arrives later. */
export function skillListing(
  { loaded, notLoaded }: SessionSkills,
  session: Surroundings,
  release: Release,
): Parts & { readonly later: readonly LaterPart[] } {
  const isListedTwin = ({ kind }: SkillNotLoaded): boolean => kind === "shadowed" && release.read(twinSkillsListed);
  const twins = notLoaded.filter(isListedTwin).map(({ skill }) => offer(skill!, session.settings, release));
  const parts = [...loaded, ...twins].filter(({ modelInvocable }) => modelInvocable)
    .map((skill) => listingLine(skill, session, release));
  const budget = budgetPassed(parts, session, release);
  const cut = budget &&
    `the listing is over ${withCommas(budget)} characters, so with a context window of ` +
      `${withCommas(SMALL_WINDOW_TOKENS)} tokens descriptions are shortened or dropped`;
  return {
    parts: cut ? parts.map((part) => ({ ...part, cut: part.cut ?? cut })) : parts,
    later: loaded.map((skill) => ({
      name: skill.id,
      file: skill.file,
      text: skillBody(skill, release).trim(),
      trigger: triggerOf(skill, release),
    })),
    leftOut: notLoaded.filter((lost) => !isListedTwin(lost))
      .map(({ skill, file, reason }) => ({ name: skill?.id, file, reason })),
  };
}

/** The budget, in characters, that a listing is over in a small context window, if it is. */
export function budgetPassed(lines: readonly Part[], session: Surroundings, release: Release): number | undefined {
  const length = lines.reduce((sum, { text }) => sum + text.length, 0);
  const characters = (fraction: number): number => Math.round(fraction * SMALL_WINDOW_TOKENS * CHARACTERS_PER_TOKEN);
  const fixed = Number(variableIn(session, "SLASH_COMMAND_TOOL_CHAR_BUDGET"));
  const written = setting(session.settings, "skillListingBudgetFraction");
  const stated = fixed || typeof written === "number" && characters(written);
  if (!stated && skillListingBudget.history.every(({ value }) => length <= characters(value))) return undefined;
  const budget = stated || characters(release.read(skillListingBudget));
  return length > budget ? budget : undefined;
}

function triggerOf(skill: SessionSkill, release: Release): string {
  if (skill.modelInvocable) return "when it is invoked";
  const paths = awaitedPaths(skill, release);
  if (paths) return `listed once a file that matches ${listed(paths, "or")} is read or edited`;
  return isUserOnly(skill, release) || skill.override === "user-invocable-only"
    ? "when a user invokes it; Claude cannot"
    : "when a user invokes it; it has no description, so Claude is not told of it";
}

function capOn(description: string, session: Surroundings, release: Release): number {
  const written = setting(session.settings, "skillListingMaxDescChars");
  if (typeof written === "number" && written > 0 && release.read(descriptionCapSetting)) return written;
  const mayBeCut = skillDescriptionCap.history.some(({ value }) => value !== null && description.length > value);
  return (mayBeCut ? release.read(skillDescriptionCap) : null) ?? Infinity;
}

/** The line that tells the model of a skill that it may invoke. */
export function listingLine(skill: SessionSkill, session: Surroundings, release: Release): Part {
  const { id: name, file, override } = skill;
  const description = override === "name-only" ? "" : descriptionOf(skill, release)!;
  const cap = capOn(description, session, release);
  const part = { name, file, text: `- ${name}: ${description.slice(0, cap)}\n` };
  if (description.length <= cap) return part;
  return {
    ...part,
    cut: `its description is cut off after ${cap} characters, and loses ${description.length - cap}`,
  };
}

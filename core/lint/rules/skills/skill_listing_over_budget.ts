import { count, withCommas } from "../../../base/text.ts";
import { budgetPassed, listingLine, SMALL_WINDOW_TOKENS } from "../../../model/context/skill_listing.ts";
import { placeOf } from "../../../model/plugins/load.ts";
import { settingsLayers } from "../../../model/settings/settings.ts";
import { offer } from "../../../model/skills/skills.ts";
import { loadedIn, type SkillTree } from "../../../workspace/skills.ts";
import type { Rule } from "../../rule.ts";
import { markdown } from "../_examples.ts";

const WINDOW = withCommas(SMALL_WINDOW_TOKENS);

// Fewer cannot fill the listing, since each description is capped.
const FEWEST = 6;

const withDescriptions = (sentences: number): Record<string, string> =>
  Object.fromEntries([..."abcdef"].map((name) => [
    `.claude/skills/${name}/SKILL.md`,
    markdown(
      "description: >",
      ...Array(sentences).fill(`  ${"Use this for any change to the changelog. ".repeat(2).trim()}`),
    ),
  ]));

export const skillListingOverBudget: Rule<SkillTree> = {
  id: "skill-listing-over-budget",
  title: "Skill descriptions do not fit the listing",
  severity: "note",
  summary: "A plugin or project whose skill descriptions alone are more than Claude Code lists.",
  why:
    "The listing of all skills may take a small share of the context window. Past that, descriptions are shortened " +
    `or dropped, and Claude knows those skills only by name. The budget is worked out for ${WINDOW} tokens; bundled ` +
    "skills and other plugins use part of it too.",
  bad: withDescriptions(17),
  good: withDescriptions(1),
  subjects: ({ skillTrees }) => skillTrees.filter(({ files }) => files.length >= FEWEST),
  *check(tree, release) {
    const settings = tree.plugin ? [] : settingsLayers(tree.file.parent ?? tree.file, {}, release);
    const session = { agents: [], plugins: [], settings };
    const lines = loadedIn(tree, release).loaded.map((skill) => offer(skill, settings, release))
      .filter(({ modelInvocable }) => modelInvocable).map((skill) => listingLine(skill, session, release));
    const budget = budgetPassed(lines, session, release);
    if (!budget) return;
    yield {
      file: tree.plugin ? placeOf(tree.plugin) : tree.file,
      message:
        `Claude does not get all descriptions of these ${
          count(lines.length, "skill and command", "skills and commands")
        }: ` +
        `with a context window of ${WINDOW} tokens the listing has room for ${withCommas(budget)} characters`,
      help: "shorten the descriptions, or give `disable-model-invocation: true` to those that only users invoke",
    };
  },
};

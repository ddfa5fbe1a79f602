import type { Rule } from "../../rule.ts";
import { skillAgentMisses } from "./skill_agent_misses.ts";
import { skillArgumentsFromOne } from "./skill_arguments_from_one.ts";
import { skillDescriptionLost } from "./skill_description_lost.ts";
import { skillDollarReplaced } from "./skill_dollar_replaced.ts";
import { skillFieldIgnored } from "./skill_field_ignored.ts";
import { skillFileMissing } from "./skill_file_missing.ts";
import { skillFrontmatterLost } from "./skill_frontmatter_lost.ts";
import { skillListingOverBudget } from "./skill_listing_over_budget.ts";
import { skillNameConflict } from "./skill_name_conflict.ts";
import { skillNotForked } from "./skill_not_forked.ts";
import { skillNotInvocable } from "./skill_not_invocable.ts";
import { skillNotLoaded } from "./skill_not_loaded.ts";
import { skillNotPreloaded } from "./skill_not_preloaded.ts";
import { skillShellRefused } from "./skill_shell_refused.ts";
import { skillValueIgnored } from "./skill_value_ignored.ts";
import { skillVariableUnsubstituted } from "./skill_variable_unsubstituted.ts";

/** The rules about skills and commands. */
export const SKILL_RULES: readonly Rule[] = [
  skillAgentMisses,
  skillArgumentsFromOne,
  skillDescriptionLost,
  skillDollarReplaced,
  skillFieldIgnored,
  skillFileMissing,
  skillFrontmatterLost,
  skillListingOverBudget,
  skillNameConflict,
  skillNotForked,
  skillNotInvocable,
  skillNotLoaded,
  skillNotPreloaded,
  skillShellRefused,
  skillValueIgnored,
  skillVariableUnsubstituted,
];

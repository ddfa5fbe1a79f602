import { agentHollowed } from "./agent_hollowed.ts";
import { agentMatcherMisses } from "./agent_matcher_misses.ts";
import { agentRuleMisses } from "./agent_rule_misses.ts";
import { agentSkipped } from "./agent_skipped.ts";
import { agentUndescribed } from "./agent_undescribed.ts";
import { dependencyMissing } from "./dependency_missing.ts";
import { descriptionCut } from "./description_cut.ts";
import { duplicateId } from "./duplicate_id.ts";
import { fileUnreadable } from "./file_unreadable.ts";
import { frontmatterRepaired } from "./frontmatter_repaired.ts";
import { mainAgentMisses } from "./main_agent_misses.ts";
import { pluginLost } from "./plugin_lost.ts";
import { pluginSettingsInert } from "./plugin_settings_inert.ts";
import { subagentTypeMisses } from "./subagent_type_misses.ts";
import { toolsMisread } from "./tools_misread.ts";
import type { Rule } from "./rule.ts";

/** Every rule, in the order in which they run. */
export const RULES: readonly Rule[] = [
  agentHollowed,
  agentMatcherMisses,
  agentRuleMisses,
  agentSkipped,
  agentUndescribed,
  dependencyMissing,
  descriptionCut,
  duplicateId,
  frontmatterRepaired,
  mainAgentMisses,
  pluginLost,
  pluginSettingsInert,
  subagentTypeMisses,
  toolsMisread,
  // Last, since it reports what the others could not read.
  fileUnreadable,
];

import type { Rule } from "../../rule.ts";
import { agentHollowed } from "./agent_hollowed.ts";
import { agentMayDelegate } from "./agent_may_delegate.ts";
import { agentSkipped } from "./agent_skipped.ts";
import { agentUndescribed } from "./agent_undescribed.ts";
import { descriptionCut } from "./description_cut.ts";
import { disallowedToolsMisfire } from "./disallowed_tools_misfire.ts";
import { duplicateId } from "./duplicate_id.ts";
import { fieldMisspelled } from "./field_misspelled.ts";
import { fieldNeedsConsent } from "./field_needs_consent.ts";
import { fieldUnsupported } from "./field_unsupported.ts";
import { fieldValueUnknown } from "./field_value_unknown.ts";
import { frontmatterRepaired } from "./frontmatter_repaired.ts";
import { mainAgentMisses } from "./main_agent_misses.ts";
import { memoryGrantsWrites } from "./memory_grants_writes.ts";
import { nameOverlong } from "./name_overlong.ts";
import { pluginFieldIgnored } from "./plugin_field_ignored.ts";
import { spawnListIgnored } from "./spawn_list_ignored.ts";
import { spawnListMisses } from "./spawn_list_misses.ts";
import { subagentTypeMisses } from "./subagent_type_misses.ts";
import { toolPatternIgnored } from "./tool_pattern_ignored.ts";
import { toolUnknown } from "./tool_unknown.ts";
import { toolWithheld } from "./tool_withheld.ts";
import { toolsEmpty } from "./tools_empty.ts";
import { toolsMisread } from "./tools_misread.ts";

/** The rules about agents. */
export const AGENT_RULES: readonly Rule[] = [
  agentHollowed,
  agentMayDelegate,
  agentSkipped,
  agentUndescribed,
  descriptionCut,
  disallowedToolsMisfire,
  duplicateId,
  fieldMisspelled,
  fieldNeedsConsent,
  fieldUnsupported,
  fieldValueUnknown,
  frontmatterRepaired,
  mainAgentMisses,
  memoryGrantsWrites,
  nameOverlong,
  pluginFieldIgnored,
  spawnListIgnored,
  spawnListMisses,
  subagentTypeMisses,
  toolPatternIgnored,
  toolUnknown,
  toolWithheld,
  toolsEmpty,
  toolsMisread,
];

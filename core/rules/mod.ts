import { agentHollowed } from "./agent_hollowed.ts";
import { agentMatcherMisses } from "./agent_matcher_misses.ts";
import { agentMayDelegate } from "./agent_may_delegate.ts";
import { agentRuleMisses } from "./agent_rule_misses.ts";
import { agentSkipped } from "./agent_skipped.ts";
import { agentUndescribed } from "./agent_undescribed.ts";
import { agentsMdSwitchedOff } from "./agents_md_switched_off.ts";
import { dependencyMissing } from "./dependency_missing.ts";
import { derivedDrift } from "./derived_drift.ts";
import { descriptionCut } from "./description_cut.ts";
import { disallowedToolsMisfire } from "./disallowed_tools_misfire.ts";
import { duplicateId } from "./duplicate_id.ts";
import { enabledPluginMisses } from "./enabled_plugin_misses.ts";
import { enginesExcludes } from "./engines_excludes.ts";
import { fieldMisspelled } from "./field_misspelled.ts";
import { fieldNeedsConsent } from "./field_needs_consent.ts";
import { fieldUnsupported } from "./field_unsupported.ts";
import { fieldValueUnknown } from "./field_value_unknown.ts";
import { fileUnreadable } from "./file_unreadable.ts";
import { frontmatterRepaired } from "./frontmatter_repaired.ts";
import { hookInputAbsent } from "./hook_input_absent.ts";
import { hookKeyIgnored } from "./hook_key_ignored.ts";
import { hookMatcherDead } from "./hook_matcher_dead.ts";
import { hookMatcherOverreaches } from "./hook_matcher_overreaches.ts";
import { hookMatcherUnjudged } from "./hook_matcher_unjudged.ts";
import { hookNeedsRunBit } from "./hook_needs_run_bit.ts";
import { hookPathUnquoted } from "./hook_path_unquoted.ts";
import { hookScriptCrlf } from "./hook_script_crlf.ts";
import { hookScriptMissing } from "./hook_script_missing.ts";
import { hooksLost } from "./hooks_lost.ts";
import { hooksPathWrong } from "./hooks_path_wrong.ts";
import { importIgnored } from "./import_ignored.ts";
import { importMissing } from "./import_missing.ts";
import { importTooDeep } from "./import_too_deep.ts";
import { instructionsOversized } from "./instructions_oversized.ts";
import { instructionsSkipped } from "./instructions_skipped.ts";
import { limitIgnored } from "./limit_ignored.ts";
import { limitInvalid } from "./limit_invalid.ts";
import { listingDiffers } from "./listing_differs.ts";
import { listingLost } from "./listing_lost.ts";
import { mainAgentMisses } from "./main_agent_misses.ts";
import { marketplaceRefused } from "./marketplace_refused.ts";
import { mcpNameMisses } from "./mcp_name_misses.ts";
import { mcpServerNotGranted } from "./mcp_server_not_granted.ts";
import { memoryCut } from "./memory_cut.ts";
import { memoryGrantsWrites } from "./memory_grants_writes.ts";
import { modelVariableConflict } from "./model_variable_conflict.ts";
import { nameOverlong } from "./name_overlong.ts";
import { pathRuleNotAbsolute } from "./path_rule_not_absolute.ts";
import { pathRuleUnused } from "./path_rule_unused.ts";
import { permissionMalformed } from "./permission_malformed.ts";
import { permissionTooNew } from "./permission_too_new.ts";
import { permissionToolUnknown } from "./permission_tool_unknown.ts";
import { pluginFieldIgnored } from "./plugin_field_ignored.ts";
import { pluginInstructionsInert } from "./plugin_instructions_inert.ts";
import { pluginLost } from "./plugin_lost.ts";
import { pluginSettingsInert } from "./plugin_settings_inert.ts";
import { rulePathsUnmatched } from "./rule_paths_unmatched.ts";
import { settingsVoided } from "./settings_voided.ts";
import { skillAgentMisses } from "./skill_agent_misses.ts";
import { skillNotForked } from "./skill_not_forked.ts";
import { skillNotPreloaded } from "./skill_not_preloaded.ts";
import { spawnListIgnored } from "./spawn_list_ignored.ts";
import { spawnListMisses } from "./spawn_list_misses.ts";
import { specLeftOut } from "./spec_left_out.ts";
import { subagentTypeMisses } from "./subagent_type_misses.ts";
import { toolPatternIgnored } from "./tool_pattern_ignored.ts";
import { toolUnknown } from "./tool_unknown.ts";
import { toolWithheld } from "./tool_withheld.ts";
import { toolsEmpty } from "./tools_empty.ts";
import { toolsMisread } from "./tools_misread.ts";
import { versionUnchanged } from "./version_unchanged.ts";
import type { Rule } from "./rule.ts";

/** Every rule, in the order in which they run. */
export const RULES: readonly Rule[] = [
  agentHollowed,
  agentMatcherMisses,
  agentMayDelegate,
  agentRuleMisses,
  agentSkipped,
  agentUndescribed,
  agentsMdSwitchedOff,
  dependencyMissing,
  derivedDrift,
  descriptionCut,
  disallowedToolsMisfire,
  duplicateId,
  enabledPluginMisses,
  enginesExcludes,
  fieldMisspelled,
  fieldNeedsConsent,
  fieldUnsupported,
  fieldValueUnknown,
  frontmatterRepaired,
  hookInputAbsent,
  hookKeyIgnored,
  hookMatcherDead,
  hookMatcherOverreaches,
  hookMatcherUnjudged,
  hookNeedsRunBit,
  hookPathUnquoted,
  hookScriptCrlf,
  hookScriptMissing,
  hooksLost,
  hooksPathWrong,
  importIgnored,
  importMissing,
  importTooDeep,
  instructionsOversized,
  instructionsSkipped,
  limitIgnored,
  limitInvalid,
  listingDiffers,
  listingLost,
  mainAgentMisses,
  marketplaceRefused,
  mcpNameMisses,
  mcpServerNotGranted,
  memoryCut,
  memoryGrantsWrites,
  modelVariableConflict,
  nameOverlong,
  pathRuleNotAbsolute,
  pathRuleUnused,
  permissionMalformed,
  permissionTooNew,
  permissionToolUnknown,
  pluginFieldIgnored,
  pluginInstructionsInert,
  pluginLost,
  pluginSettingsInert,
  rulePathsUnmatched,
  settingsVoided,
  skillAgentMisses,
  skillNotForked,
  skillNotPreloaded,
  spawnListIgnored,
  spawnListMisses,
  specLeftOut,
  subagentTypeMisses,
  toolPatternIgnored,
  toolUnknown,
  toolWithheld,
  toolsEmpty,
  toolsMisread,
  versionUnchanged,
  // Last, since it reports what the others could not read.
  fileUnreadable,
];

import type { Rule } from "../../rule.ts";
import { envNotExpanded } from "./env_not_expanded.ts";
import { limitIgnored } from "./limit_ignored.ts";
import { limitInvalid } from "./limit_invalid.ts";
import { modelVariableConflict } from "./model_variable_conflict.ts";
import { settingOutOfScope } from "./setting_out_of_scope.ts";
import { settingTooNew } from "./setting_too_new.ts";
import { settingUnknown } from "./setting_unknown.ts";
import { settingValueInvalid } from "./setting_value_invalid.ts";
import { settingsFileUnread } from "./settings_file_unread.ts";
import { settingsVoided } from "./settings_voided.ts";

/** The rules about settings. */
export const SETTINGS_RULES: readonly Rule[] = [
  envNotExpanded,
  limitIgnored,
  limitInvalid,
  modelVariableConflict,
  settingOutOfScope,
  settingTooNew,
  settingUnknown,
  settingValueInvalid,
  settingsFileUnread,
  settingsVoided,
];

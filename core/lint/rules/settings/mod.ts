import type { Rule } from "../../rule.ts";
import { limitIgnored } from "./limit_ignored.ts";
import { limitInvalid } from "./limit_invalid.ts";
import { modelVariableConflict } from "./model_variable_conflict.ts";
import { settingsVoided } from "./settings_voided.ts";

/** The rules about settings. */
export const SETTINGS_RULES: readonly Rule[] = [
  limitIgnored,
  limitInvalid,
  modelVariableConflict,
  settingsVoided,
];

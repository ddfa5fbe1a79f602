import type { Rule } from "../../rule.ts";
import { componentMisplaced } from "./component_misplaced.ts";
import { dependencyMissing } from "./dependency_missing.ts";
import { enginesExcludes } from "./engines_excludes.ts";
import { manifestKeyMisspelled } from "./manifest_key_misspelled.ts";
import { pluginLost } from "./plugin_lost.ts";
import { pluginPathWrong } from "./plugin_path_wrong.ts";
import { pluginSettingsInert } from "./plugin_settings_inert.ts";
import { userConfigUndeclared } from "./user_config_undeclared.ts";
import { versionUnchanged } from "./version_unchanged.ts";

/** The rules about plugins. */
export const PLUGIN_RULES: readonly Rule[] = [
  componentMisplaced,
  dependencyMissing,
  enginesExcludes,
  manifestKeyMisspelled,
  pluginLost,
  pluginPathWrong,
  pluginSettingsInert,
  userConfigUndeclared,
  versionUnchanged,
];

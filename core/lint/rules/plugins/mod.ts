import type { Rule } from "../../rule.ts";
import { dependencyMissing } from "./dependency_missing.ts";
import { enginesExcludes } from "./engines_excludes.ts";
import { pluginLost } from "./plugin_lost.ts";
import { pluginSettingsInert } from "./plugin_settings_inert.ts";
import { versionUnchanged } from "./version_unchanged.ts";

/** The rules about plugins. */
export const PLUGIN_RULES: readonly Rule[] = [
  dependencyMissing,
  enginesExcludes,
  pluginLost,
  pluginSettingsInert,
  versionUnchanged,
];

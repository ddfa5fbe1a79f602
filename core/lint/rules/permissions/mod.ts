import type { Rule } from "../../rule.ts";
import { agentRuleMisses } from "./agent_rule_misses.ts";
import { pathRuleNotAbsolute } from "./path_rule_not_absolute.ts";
import { pathRuleUnused } from "./path_rule_unused.ts";
import { permissionAllowsAnyCode } from "./permission_allows_any_code.ts";
import { permissionMalformed } from "./permission_malformed.ts";
import { permissionNeverMatches } from "./permission_never_matches.ts";
import { permissionPatternIneffective } from "./permission_pattern_ineffective.ts";
import { permissionShadowed } from "./permission_shadowed.ts";
import { permissionSidestepped } from "./permission_sidestepped.ts";
import { permissionTooNew } from "./permission_too_new.ts";
import { permissionToolUnknown } from "./permission_tool_unknown.ts";

/** The rules about permission rules. */
export const PERMISSION_RULES: readonly Rule[] = [
  agentRuleMisses,
  pathRuleNotAbsolute,
  pathRuleUnused,
  permissionAllowsAnyCode,
  permissionMalformed,
  permissionNeverMatches,
  permissionPatternIneffective,
  permissionShadowed,
  permissionSidestepped,
  permissionTooNew,
  permissionToolUnknown,
];

import type { Rule } from "../../rule.ts";
import { agentMissesPowerShell } from "./agent_misses_powershell.ts";
import { commandNeedsWindows } from "./command_needs_windows.ts";
import { hookCodeLostOnWindows } from "./hook_code_lost_on_windows.ts";
import { hookFailsOnWindows } from "./hook_fails_on_windows.ts";
import { hookMissesPowerShell } from "./hook_misses_powershell.ts";
import { nameInvalidOnWindows } from "./name_invalid_on_windows.ts";
import { namesDifferByCase } from "./names_differ_by_case.ts";
import { pathRuleUnportable } from "./path_rule_unportable.ts";
import { permissionMissesPowerShell } from "./permission_misses_powershell.ts";
import { serverFailsOnWindows } from "./server_fails_on_windows.ts";
import { settingFailsOnWindows } from "./setting_fails_on_windows.ts";
import { skillFailsOnWindows } from "./skill_fails_on_windows.ts";
import { skillMissesPowerShell } from "./skill_misses_powershell.ts";

/** The rules for a team that works on Windows. */
export const WINDOWS_RULES: readonly Rule[] = [
  agentMissesPowerShell,
  commandNeedsWindows,
  hookCodeLostOnWindows,
  hookFailsOnWindows,
  hookMissesPowerShell,
  nameInvalidOnWindows,
  namesDifferByCase,
  pathRuleUnportable,
  permissionMissesPowerShell,
  serverFailsOnWindows,
  settingFailsOnWindows,
  skillFailsOnWindows,
  skillMissesPowerShell,
];

import type { Rule } from "../../rule.ts";
import { agentsMdSwitchedOff } from "./agents_md_switched_off.ts";
import { importIgnored } from "./import_ignored.ts";
import { importMissing } from "./import_missing.ts";
import { importTooDeep } from "./import_too_deep.ts";
import { instructionsOversized } from "./instructions_oversized.ts";
import { instructionsSkipped } from "./instructions_skipped.ts";
import { memoryCut } from "./memory_cut.ts";
import { pluginInstructionsInert } from "./plugin_instructions_inert.ts";
import { rulePathsUnmatched } from "./rule_paths_unmatched.ts";

/** The rules about CLAUDE.md files, rules and memory. */
export const INSTRUCTION_RULES: readonly Rule[] = [
  agentsMdSwitchedOff,
  importIgnored,
  importMissing,
  importTooDeep,
  instructionsOversized,
  instructionsSkipped,
  memoryCut,
  pluginInstructionsInert,
  rulePathsUnmatched,
];

import type { Rule } from "../../rule.ts";
import { agentMatcherMisses } from "./agent_matcher_misses.ts";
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

/** The rules about hooks. */
export const HOOK_RULES: readonly Rule[] = [
  agentMatcherMisses,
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
];

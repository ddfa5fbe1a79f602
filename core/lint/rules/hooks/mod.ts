import type { Rule } from "../../rule.ts";
import { agentMatcherMisses } from "./agent_matcher_misses.ts";
import { hookAnswerDiscarded } from "./hook_answer_discarded.ts";
import { hookCannotBlock } from "./hook_cannot_block.ts";
import { hookConditionDead } from "./hook_condition_dead.ts";
import { hookInputAbsent } from "./hook_input_absent.ts";
import { hookKeyIgnored } from "./hook_key_ignored.ts";
import { hookMatcherDead } from "./hook_matcher_dead.ts";
import { hookMatcherOverreaches } from "./hook_matcher_overreaches.ts";
import { hookMatcherUnjudged } from "./hook_matcher_unjudged.ts";
import { hookNeedsRunBit } from "./hook_needs_run_bit.ts";
import { hookPathMisread } from "./hook_path_misread.ts";
import { hookPathPersonal } from "./hook_path_personal.ts";
import { hookPathRelative } from "./hook_path_relative.ts";
import { hookPathUnquoted } from "./hook_path_unquoted.ts";
import { hookScriptCrlf } from "./hook_script_crlf.ts";
import { hookScriptMissing } from "./hook_script_missing.ts";
import { hookTimeoutUnit } from "./hook_timeout_unit.ts";
import { hookTypeUnsupported } from "./hook_type_unsupported.ts";
import { hookVariableUnset } from "./hook_variable_unset.ts";
import { hooksFileUnread } from "./hooks_file_unread.ts";
import { hooksLost } from "./hooks_lost.ts";
import { hooksPathWrong } from "./hooks_path_wrong.ts";

/** The rules about hooks. */
export const HOOK_RULES: readonly Rule[] = [
  agentMatcherMisses,
  hookAnswerDiscarded,
  hookCannotBlock,
  hookConditionDead,
  hookInputAbsent,
  hookKeyIgnored,
  hookMatcherDead,
  hookMatcherOverreaches,
  hookMatcherUnjudged,
  hookNeedsRunBit,
  hookPathMisread,
  hookPathPersonal,
  hookPathRelative,
  hookPathUnquoted,
  hookScriptCrlf,
  hookScriptMissing,
  hookTimeoutUnit,
  hookTypeUnsupported,
  hookVariableUnset,
  hooksFileUnread,
  hooksLost,
  hooksPathWrong,
];

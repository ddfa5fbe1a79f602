import type { Rule } from "../../rule.ts";
import { skillAgentMisses } from "./skill_agent_misses.ts";
import { skillNotForked } from "./skill_not_forked.ts";
import { skillNotPreloaded } from "./skill_not_preloaded.ts";

/** The rules about skills and commands. */
export const SKILL_RULES: readonly Rule[] = [
  skillAgentMisses,
  skillNotForked,
  skillNotPreloaded,
];

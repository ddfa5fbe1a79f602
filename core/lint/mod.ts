// What the command line uses of this layer. It is not public API.
export { baselineText, readBaseline, withoutBaseline } from "./baseline.ts";
export { check } from "./check.ts";
export type { RawFinding } from "./evaluate.ts";
export { fails, type Report } from "./finding.ts";
export { type LiveCheck, liveCheck } from "./live.ts";
export { toFinding } from "./locate.ts";
export { ownSpecFinding } from "./own_spec.ts";
export { RULES } from "./rules/mod.ts";
export { type CheckOptions, NothingToCheck, type RuleRun } from "./run_rules.ts";
export { type Earlier, onlyNew } from "./since.ts";
export { unknownRule } from "./suppress.ts";

// What the command line uses of this layer. It is not public API.
export { type Baseline, baselineText, readBaseline, withoutBaseline } from "./baseline.ts";
export { baselineFolder, entriesOutside, movedBaseline } from "./baseline_folder.ts";
export { check, reportOf } from "./check.ts";
export type { RawFinding } from "./evaluate.ts";
export { fails, type Report } from "./finding.ts";
export { type LiveCheck, liveCheck, MAX_CHANGES } from "./live.ts";
export { toFinding } from "./locate.ts";
export { ownSpecFinding } from "./own_spec.ts";
export { RULES } from "./rules/mod.ts";
export { type CheckOptions, NothingToCheck, type RuleRun, runRules } from "./run_rules.ts";
export { isNamedIn, jointReport, type Scope, scopesOf, unlessEmpty } from "./scopes.ts";
export { type Earlier, onlyNew } from "./since.ts";
export { unknownRule } from "./suppress.ts";

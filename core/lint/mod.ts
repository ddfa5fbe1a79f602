// What the command line uses of this layer. It is not public API.
export { baselineText, readBaseline, withoutBaseline } from "./baseline.ts";
export { check } from "./check.ts";
export { fails, type Report } from "./finding.ts";
export { type LiveCheck, liveCheck } from "./live.ts";
export { RULES } from "./rules/mod.ts";
export { type Earlier, onlyNew } from "./since.ts";
export { unknownRule } from "./suppress.ts";

// What the command line uses of this layer. It is not public API.
export { resolveAgents } from "./agents.ts";
export { compat } from "./compat/compat.ts";
export { diff } from "./compat/diff.ts";
export { resolveContext } from "./context/context.ts";
export { ESTIMATE_METHOD } from "./context/tokens.ts";
export { dataFolders } from "./doctor/data_folders.ts";
export { enclosingProject, settingsLine } from "./doctor/settings.ts";
export { versionLine } from "./doctor/version.ts";
export { explainAgent } from "./explain.ts";
export { COMPACTION_BOUNDS, type CompactionInputs, planCompaction } from "./plan/compaction.ts";
export { completeCompaction, completeDelegation, completeFanout, type FolderOpener } from "./plan/defaults.ts";
export { DELEGATION_BOUNDS, type DelegationOptions, type Errand, planDelegation } from "./plan/delegation.ts";
export { FANOUT_BOUNDS, type FanoutInputs, planFanout, tryPlanFanout } from "./plan/fanout.ts";
export { type PlanFolder, planFolder } from "./plan/folder.ts";
export { type Bounds, flagOf, parseQuantity } from "./plan/quantity.ts";
export { type RunRecord, type Setup, TIMEOUT_SECONDS } from "./verify/run.ts";
export { type Subject, subjectIn } from "./verify/subject.ts";
export { chooseReleases, type ReleaseVerdicts, type Runner, verifyOn } from "./verify/verify.ts";

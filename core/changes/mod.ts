// What the command line uses of this layer. It is not public API.
export type { Addition } from "./add/addition.ts";
export { addAgent } from "./add/agent.ts";
export { addCommand } from "./add/command.ts";
export { newFindings } from "./add/findings.ts";
export { addHook } from "./add/hook.ts";
export { addMcpServer } from "./add/mcp_server.ts";
export { addSkill } from "./add/skill.ts";
export { type Adoption, planAdoption } from "./adopt/adopt.ts";
export { adoptListed, asListed, type ListedAdoption, listedPlugins, listsOtherFolders } from "./adopt/marketplace.ts";
export { isSubject, type ProjectOptions } from "./adopt/subject.ts";
export { surveyProject } from "./apply/fleet.ts";
export { type ApplyOptions, planApply, type PlannedApply } from "./apply/plan.ts";
export { type Policy, readPolicy } from "./apply/policy.ts";
export { planBaseline } from "./baseline.ts";
export { planEditHook } from "./edit_hook.ts";
export { fix, type FixOptions } from "./fix.ts";
export { checkPlace, type InitOptions, planInit } from "./init.ts";
export {
  changesNothing,
  type FileChange,
  isSameText,
  outcomesOf,
  type Plan,
  type Planned,
  statusOf,
  TEMPORARY_FILE,
} from "./plan.ts";
export { planRelease, type ReleasePlan, withVersion } from "./release.ts";
export { asStored, marketplacesAbove, publishedVersion } from "./release_version.ts";
export { withFiles } from "./sources.ts";
export { type HandEdit, planChange, planSync, type PluginSync, requiredSpec, type SyncPlan } from "./sync/sync.ts";

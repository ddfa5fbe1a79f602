// What the command line uses of this layer. It is not public API.
export { DEFAULT_TARGET } from "./gates/defaults.ts";
export { pluginDataFolder } from "./gates/guard.ts";
export { searchGates } from "./gates/search.ts";
export { RELEASES } from "./releases/list.ts";
export { type Platform, PLATFORMS } from "./releases/platforms.ts";
export { Release, releaseAt } from "./releases/release.ts";
export { exactVersion } from "./releases/semver.ts";
export { spans } from "./releases/spans.ts";
export {
  newestOf,
  parseTarget,
  type Target,
  type TargetOptions,
  type TargetSetting,
  tryParseTarget,
  withSetting,
} from "./releases/target.ts";

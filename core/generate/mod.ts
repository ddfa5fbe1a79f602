// What the command line uses of this layer. It is not public API.
export { ALL_SCOPES } from "./apply_places.ts";
export { MANIFEST_FILE } from "./derived/manifests.ts";
export { LOCK_FILE, parseLock } from "./lock.ts";
export { type Level, LEVELS, raise, subjectOf, tagOf } from "./plugin_version.ts";
export { type PresetName, PRESETS } from "./presets.ts";
export { scaffold } from "./scaffold.ts";
export { DEFAULT_NAME, newNameFault, usableName } from "./spec/name.ts";
export { parseSpec, YamlError } from "./spec/parse.ts";
export { installId, marketplaceName } from "./spec/repository.ts";
export { repositoryFault, targetFault } from "./spec/schema.ts";
export { hasGuard, RUNTIMES, type Spec, SPEC_FILE } from "./spec/spec.ts";

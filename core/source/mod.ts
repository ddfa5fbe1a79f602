// What the command line uses of this layer. It is not public API.
export { Entry } from "./entry.ts";
export { foldersMatching, isGlob } from "./glob_folders.ts";
export { overlay, sourceOf } from "./overlay.ts";
export { realPath } from "./real_path.ts";
export { repositoryOf } from "./repository.ts";
export type { Source, Stat } from "./source.ts";

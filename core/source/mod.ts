// What the command line uses of this layer. It is not public API.
export { Entry } from "./entry.ts";
export { repositoryOf } from "./repository.ts";
export type { Source, Stat } from "./source.ts";

// What the command line uses of this layer. It is not public API.
export type { FolderAt, GitHistory } from "./history.ts";
export { isUserFolder } from "./layouts.ts";
export { specIn, statedTarget } from "./stated_target.ts";

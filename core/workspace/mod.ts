// What the command line uses of this layer. It is not public API.
export { isGitIgnored } from "./gitignore.ts";
export type { FolderAt, GitHistory } from "./history.ts";
export { isUserFolder } from "./layouts.ts";
export { specIn, statedTarget, targetIn } from "./stated_target.ts";
export { judgingFolder, searchedBelow } from "./judging_folder.ts";
export { mayBeChecked } from "./may_be_checked.ts";

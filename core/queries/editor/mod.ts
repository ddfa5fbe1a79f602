// What an editor asks about a place in a file. `check` never loads it. It is not public API.
export { type Action, actionsAt, fixAllIn } from "./actions.ts";
export { type Completion, completionsAt } from "./completion.ts";
export { type Hover, hoverAt } from "./hover.ts";
export { definitionsAt, type Reference, referencesAt } from "./navigation.ts";
export { renameAt, type RenameTarget, renameTargetAt } from "./rename/rename.ts";
export type { Rename } from "./rename/derived.ts";
export type { Place, TermKind } from "./terms.ts";

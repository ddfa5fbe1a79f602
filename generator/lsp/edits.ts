import {
  type ClientCapabilities,
  CreateFile,
  RenameFile,
  TextDocumentEdit,
  type WorkspaceEdit,
} from "vscode-languageserver";
import type { Edit } from "../../core/base/mod.ts";
import type { Entry } from "../../core/source/mod.ts";
import type { Documents } from "./documents.ts";

/** Edits to files, which are created where they are missing, and then files that move. */
export interface Changes {
  readonly edits: readonly { readonly file: Entry; readonly edits: readonly Edit[] }[];
  readonly moves?: readonly { readonly from: Entry; readonly to: Entry }[];
}

/** Changes in the protocol's form, or `undefined` when this editor could make only some of them. */
export function workspaceEditOf(
  { edits, moves = [] }: Changes,
  documents: Documents,
  capabilities: ClientCapabilities,
): WorkspaceEdit | undefined {
  const { documentChanges, resourceOperations = [] } = capabilities.workspace?.workspaceEdit ?? {};
  const files = edits.map(({ file, edits }) => {
    const ruler = documents.rulerOf(file);
    return {
      file,
      uri: documents.uriOf(file.path),
      textEdits: edits.map((edit) => ruler.textEditOf(edit)),
      isReached: edits.every((edit) => ruler.reaches(edit)),
    };
  });
  const created = files.filter(({ file }) => !file.stat).map(({ uri }) => CreateFile.create(uri));
  const moved = moves.map(({ from, to }) => RenameFile.create(documents.uriOf(from.path), documents.uriOf(to.path)));
  const isPossible = [...created, ...moved].every(({ kind }) => resourceOperations.includes(kind));
  if (!isPossible || !files.every(({ isReached }) => isReached)) return undefined;
  // Neovim can create and move files without saying that it takes `documentChanges`.
  if (!documentChanges && created.length + moved.length === 0) {
    return { changes: Object.fromEntries(files.map(({ uri, textEdits }) => [uri, textEdits])) };
  }
  const edited = files.map(({ file, uri, textEdits }) =>
    TextDocumentEdit.create({ uri, version: documents.at(file.path)?.version ?? null }, textEdits)
  );
  return { documentChanges: [...created, ...edited, ...moved] };
}

import {
  type ClientCapabilities,
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type CompletionItem,
  CompletionItemKind,
  LSPErrorCodes,
  MarkupKind,
  MessageType,
  ResponseError,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
} from "vscode-languageserver";
import { UsageError } from "../../core/base/mod.ts";
import { SPEC_FILE } from "../../core/generate/mod.ts";
import type { RuleRun } from "../../core/lint/mod.ts";
import {
  type Action,
  actionsAt,
  type Completion,
  completionsAt,
  definitionsAt,
  fixAllIn,
  hoverAt,
  referencesAt,
  renameAt,
  renameTargetAt,
} from "../../core/queries/editor/mod.ts";
import { renderHover } from "../../core/render/mod.ts";
import type { Entry } from "../../core/source/mod.ts";
import { diagnosticOf } from "./diagnostics.ts";
import { pathOf, type Ruler } from "./documents.ts";
import { workspaceEditOf } from "./edits.ts";
import type { Session } from "./session.ts";

const FIX_ALL = `${CodeActionKind.SourceFixAll}.muster`;

const COMPLETION_KINDS: Readonly<Record<Completion["kind"], CompletionItemKind>> = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.Value,
  tool: CompletionItemKind.Function,
  event: CompletionItemKind.Event,
  model: CompletionItemKind.EnumMember,
  agent: CompletionItemKind.Class,
  skill: CompletionItemKind.Method,
  server: CompletionItemKind.Module,
  file: CompletionItemKind.File,
};

/** What {@link answerRequests} answers. */
export const FEATURES: ServerCapabilities = {
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
  completionProvider: { triggerCharacters: [...'":(,|[/ '] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
};

/** A document, within the check that speaks for it. */
interface Subject {
  readonly run: RuleRun;
  readonly file: Entry;
  readonly ruler: Ruler;
  /** The run is made with an earlier text of `muster.yaml`, so no edit may rest on it. */
  readonly isSpecInvalid: boolean;
}

/** Hands each request about a document to its query. */
export function answerRequests(session: Session, capabilities: () => ClientCapabilities): void {
  const { connection, documents } = session;

  function atPosition<P extends TextDocumentPositionParams, R>(
    answer: (subject: Subject, offset: number, params: P) => R | undefined,
  ): (params: P) => R | null {
    return (params) => {
      const subject = subjectOf(session, params.textDocument);
      try {
        if (subject?.file.text === undefined) return null;
        return answer(subject, subject.ruler.offsetAt(params.position), params) ?? null;
      } catch (error) {
        throw error instanceof UsageError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
      }
    };
  }

  connection.onCodeAction((params) => codeActions(session, params, capabilities()));
  connection.onCompletion(
    atPosition(({ run, file, ruler }, offset) =>
      completionsAt(run, file, offset).map((completion) => itemOf(completion, ruler))
    ),
  );
  connection.onHover(atPosition(({ run, file, ruler }, offset) => {
    const hover = hoverAt(run, file, offset);
    return hover &&
      { range: ruler.rangeOf(hover.extent), contents: { kind: MarkupKind.Markdown, value: renderHover(hover) } };
  }));
  connection.onDefinition(
    atPosition(({ run, file }, offset) => documents.locationsOf(definitionsAt(run, file, offset))),
  );
  connection.onReferences(atPosition(({ run, file }, offset, { context }) =>
    documents.locationsOf(
      referencesAt(run, file, offset).filter(({ isDefinition }) => !isDefinition || context?.includeDeclaration),
    )
  ));
  connection.onPrepareRename(atPosition(({ run, file, ruler }, offset) => {
    const target = renameTargetAt(run, file, offset);
    return target && { range: ruler.rangeOf(target.extent), placeholder: target.name };
  }));
  connection.onRenameRequest(atPosition(({ run, file, isSpecInvalid }, offset, { newName }) => {
    if (isSpecInvalid) throw new UsageError(`${SPEC_FILE} may refer to this name and is not valid; correct it first`);
    const rename = renameAt(run, file, offset, newName);
    const edit = workspaceEditOf(rename, documents, capabilities());
    if (!edit) throw new UsageError("this rename creates or moves a file, which this editor does not do for a server");
    for (const note of rename.notes) session.show(MessageType.Info, note);
    return edit;
  }));
}

function subjectOf(session: Session, { uri }: TextDocumentIdentifier): Subject | undefined {
  session.update();
  const path = pathOf(uri);
  const folder = path === undefined ? undefined : session.folders.ownerOf(path);
  const { run, specFault } = folder?.outcome ?? {};
  if (!run) return undefined;
  const file = specFault && specFault.file.path === path ? specFault.file : run.workspace.root.at(path!);
  return { run, file, ruler: session.documents.rulerOf(file), isSpecInvalid: specFault !== undefined };
}

function itemOf({ label, kind, detail, extent, text }: Completion, ruler: Ruler): CompletionItem {
  // An editor filters by what stands between the edit's start and the cursor, and that may begin with a quote.
  const filterText = text.includes(label) ? text.slice(0, text.indexOf(label) + label.length) : label;
  return { label, kind: COMPLETION_KINDS[kind], detail, filterText, textEdit: ruler.textEditOf({ ...extent, text }) };
}

function codeActions(
  session: Session,
  { textDocument, range, context }: CodeActionParams,
  capabilities: ClientCapabilities,
): CodeAction[] {
  const subject = subjectOf(session, textDocument);
  if (!subject || subject.isSpecInvalid) return [];
  const { run, file, ruler } = subject;
  const isWanted = (kind: string): boolean => context?.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  const extent = { start: ruler.offsetAt(range.start), end: ruler.offsetAt(range.end) };
  const actions: (Action | undefined)[] = [
    ...isWanted(CodeActionKind.QuickFix) ? actionsAt(run, file, extent) : [],
    isWanted(FIX_ALL) ? fixAllIn(run, file) : undefined,
  ];
  return actions.flatMap((action) => {
    const edit = action && workspaceEditOf({ edits: [action] }, session.documents, capabilities);
    return !edit ? [] : {
      title: action.title,
      kind: action.kind === "fix-all" ? FIX_ALL : CodeActionKind.QuickFix,
      isPreferred: action.kind === "fix",
      diagnostics: action.findings.map((finding) => diagnosticOf(finding, ruler)),
      edit,
    };
  });
}

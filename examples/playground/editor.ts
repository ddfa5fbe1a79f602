// The editor: CodeMirror, with findings drawn on the text.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { jsonLanguage } from "@codemirror/lang-json";
import { markdownLanguage } from "@codemirror/lang-markdown";
import { yamlFrontmatter, yamlLanguage } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, type Text, type Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Finding } from "../../mod.ts";
import { drawFinding } from "../../templates/page/findings.js";
import type { PastedFile } from "./files.ts";

export interface Editor {
  /** Shows a file. One that was shown before still has its selection and what can be undone. */
  show(file: PastedFile): void;
  mark(findings: readonly Finding[]): void;
  goTo(finding: Finding): void;
  focus(): void;
}

const COLOURS = HighlightStyle.define([
  { tag: [tags.propertyName, tags.link], color: "var(--focus)" },
  { tag: [tags.string, tags.monospace], color: "var(--ok-ink)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--warning-ink)" },
  { tag: [tags.comment, tags.meta], color: "var(--muted)" },
  { tag: [tags.heading, tags.strong], fontWeight: "bold" },
]);

function languageOf(path: string): Extension {
  if (path.endsWith(".md")) return yamlFrontmatter({ content: markdownLanguage });
  return path.endsWith(".json") ? jsonLanguage : path.endsWith(".yaml") ? yamlLanguage : [];
}

/** `onEdit` gets the text after each change, and whether it came at once in place of all the old text. */
export function createEditor(parent: HTMLElement, onEdit: (text: string, isPasted: boolean) => void): Editor {
  const language = new Compartment();
  const extensions = [
    lineNumbers(),
    lintGutter(),
    history(),
    bracketMatching(),
    highlightSpecialChars(),
    syntaxHighlighting(COLOURS),
    placeholder("Paste a file here, or choose a kind above for a sample."),
    keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "The file's text" }),
    EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (docChanged) onEdit(state.doc.toString(), transactions.some(replacesAll));
    }),
  ];
  const view = new EditorView({ parent });
  const earlier = new Map<string, EditorState>();
  let shown: string | undefined;

  return {
    show({ path, text }) {
      const isSameText = shown !== undefined && view.state.doc.toString() === text;
      if (path === shown && isSameText) return;
      if (shown !== undefined) earlier.set(shown, view.state);
      shown = path;
      const known = earlier.get(path);
      if (isSameText) view.dispatch({ effects: language.reconfigure(languageOf(path)) });
      else if (known?.doc.toString() === text) view.setState(known);
      else view.setState(EditorState.create({ doc: text, extensions: [extensions, language.of(languageOf(path))] }));
    },
    mark(findings) {
      const diagnostics = findings.map((finding): Diagnostic => ({
        ...extentOf(finding, view.state.doc),
        severity: finding.severity === "note" ? "info" : finding.severity,
        message: finding.message,
        renderMessage: () => drawFinding(finding),
      }));
      view.dispatch(setDiagnostics(view.state, diagnostics));
    },
    goTo(finding) {
      const { from, to } = extentOf(finding, view.state.doc);
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.focus();
    },
    focus: () => view.focus(),
  };
}

function replacesAll(transaction: Transaction): boolean {
  const { startState: { doc, selection: { main } }, newDoc } = transaction;
  const kept = doc.sliceString(0, main.from) + doc.sliceString(main.to);
  return transaction.isUserEvent("input") && kept.trim() === "" && newDoc.length > kept.length + 2;
}

/** A finding with no end takes the rest of its line. */
function extentOf(
  { line, column, endLine = line, endColumn = Infinity }: Finding,
  doc: Text,
): { from: number; to: number } {
  const offset = (line: number, column: number): number => {
    const { from, to } = doc.line(Math.min(line, doc.lines));
    return Math.min(from + column - 1, to);
  };
  return { from: offset(line, column), to: offset(endLine, endColumn) };
}

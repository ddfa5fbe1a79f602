import { type Diagnostic, DiagnosticSeverity, type PublishDiagnosticsParams } from "vscode-languageserver";
import { compareText, printable } from "../../core/base/mod.ts";
import { type RawFinding, toFinding } from "../../core/lint/mod.ts";
import { findingLines } from "../../core/render/mod.ts";
import type { Documents, Ruler } from "./documents.ts";

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  note: DiagnosticSeverity.Information,
} as const;

interface Published {
  readonly uri: string;
  readonly text?: string;
  readonly findings: readonly RawFinding[];
  readonly json: string;
}

export function diagnosticOf(raw: RawFinding, ruler: Ruler): Diagnostic {
  return {
    range: ruler.rangeOf(raw.extent),
    severity: SEVERITIES[raw.severity],
    code: raw.rule,
    source: "muster",
    message: findingLines(toFinding(raw, raw.file)).map(printable).join("\n"),
  };
}

/** A rule that runs again gives new findings, most of them equal to the old. Comparing costs less than converting. */
function saysTheSame(a: RawFinding, b: RawFinding): boolean {
  const rest = ({ rule, severity, extent, releases, platforms, gitBash }: RawFinding): string =>
    JSON.stringify([rule, severity, extent, releases, platforms, gitBash]);
  return a === b || a.message === b.message && a.help === b.help && rest(a) === rest(b);
}

/** What the editor shows now, so that it is sent only what differs. */
export class Diagnostics {
  readonly #published = new Map<string, Published>();

  constructor(readonly documents: Documents, readonly send: (params: PublishDiagnosticsParams) => void) {}

  /** Sends the files whose diagnostics changed, and the `edited` ones in any case. Those go last, as the sign that all is sent. */
  publish(byPath: ReadonlyMap<string, readonly RawFinding[]>, edited: ReadonlySet<string>): void {
    for (const path of new Set([...byPath.keys(), ...this.#published.keys()])) {
      if (!edited.has(path)) this.#update(path, byPath.get(path) ?? [], false);
    }
    for (const path of edited) this.#update(path, byPath.get(path) ?? [], true);
  }

  #update(path: string, findings: readonly RawFinding[], isEdited: boolean): void {
    const before = this.#published.get(path);
    // The others are about a folder that holds the file, and stand at its start.
    const file = (findings.find(({ file }) => file.path === path) ?? findings[0])?.file;
    const text = file?.text;
    const isSame = before?.text === text && before?.findings.length === findings.length &&
      findings.every((finding, index) => saysTheSame(finding, before.findings[index]));
    if (isSame && !isEdited) return;

    const ruler = file && this.documents.rulerOf(file);
    const diagnostics = findings
      .toSorted((a, b) => (a.extent?.start ?? 0) - (b.extent?.start ?? 0) || compareText(a.rule, b.rule))
      .map((finding) => diagnosticOf(finding, ruler));
    const [uri, json] = [this.documents.uriOf(path), JSON.stringify(diagnostics)];
    if (before && before.uri !== uri) this.send({ uri: before.uri, diagnostics: [] });
    if (isEdited || json !== before?.json) this.send({ uri, version: this.documents.at(path)?.version, diagnostics });
    if (findings.length > 0) this.#published.set(path, { uri, text, findings, json });
    else this.#published.delete(path);
  }
}

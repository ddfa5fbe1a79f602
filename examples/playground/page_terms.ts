// Findings and rows, which Muster gives for the tree, in terms of the page's files.
import type { Finding, Row } from "../../mod.ts";
import type { DerivedFile } from "./derived.ts";
import { inPage, type PastedFile } from "./files.ts";

export interface PageTerms {
  text(message: string): string;
  /** What is wrong in a derived file is mended in its muster.yaml, so it is shown there. */
  finding(finding: Finding): Finding;
  /** `undefined` for a row about something that the page does not show. */
  row(row: Row): Row | undefined;
}

export function pageTerms(files: readonly PastedFile[], derived: readonly DerivedFile[]): PageTerms {
  const isPasted = (file: string): boolean => files.some(({ path }) => path === inPage(file));
  const specOf = (file: string): string | undefined => derived.find(({ path }) => path === inPage(file))?.spec;
  const text = (message: string): string =>
    message.replace(/[^`\s:]+/g, (word) => isPasted(word) ? inPage(word) : word);
  return {
    text,
    finding(finding) {
      const spec = specOf(finding.file);
      const place = spec
        ? { file: spec, line: 1, column: 1, endLine: undefined, endColumn: undefined }
        : { file: inPage(finding.file) };
      return { ...finding, ...place, message: text(finding.message), help: text(finding.help) };
    },
    row(row) {
      const { file, name, kind } = row;
      if (!file || !(isPasted(file) || kind === "plugin" && specOf(file))) return undefined;
      const isNamedByPath = name.includes("/") && file.endsWith(name);
      return { ...row, file: inPage(file), name: isNamedByPath ? inPage(file) : name };
    },
  };
}

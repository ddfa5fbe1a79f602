import { fileURLToPath, pathToFileURL } from "node:url";
import { type Location, type Position, type Range, TextDocuments, type TextEdit } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { type Edit, type Extent, groupBy, resolve, withLineEndsOf } from "../../core/base/mod.ts";
import type { Place } from "../../core/queries/editor/mod.ts";
import type { Entry } from "../../core/source/mod.ts";
import { isUtf16 } from "../../core/syntax/mod.ts";
import { forCore } from "../disk.ts";
import { BYTE_ORDER_MARK } from "./files.ts";

/** The path of a URI in the form that the core takes, or `undefined` for one that is no file on this machine. */
export function pathOf(uri: string, options?: { windows: boolean }): string | undefined {
  try {
    return resolve(forCore(fileURLToPath(uri, options)));
  } catch {
    return undefined;
  }
}

/** Converts between offsets in a file's text and positions in the editor, which may not show its byte order mark. */
export class Ruler {
  readonly #shown: TextDocument;
  readonly #hidden: number;

  constructor(text: string, showsMark: boolean) {
    this.#hidden = text.startsWith(BYTE_ORDER_MARK) && !showsMark ? 1 : 0;
    this.#shown = TextDocument.create("", "", 0, isUtf16(text) ? "" : text.slice(this.#hidden));
  }

  offsetAt(position: Position): number {
    return this.#shown.offsetAt(position) + this.#hidden;
  }

  rangeOf({ start, end }: Extent = { start: 0, end: 0 }): Range {
    const [from, to] = [start, Math.max(start, end)].map((offset) => this.#shown.positionAt(offset - this.#hidden));
    return { start: from, end: to };
  }

  /** Whether an editor can make an edit. It has no position for a hidden mark, nor between a CR and its LF. */
  reaches(edit: Extent): boolean {
    const { start, end } = this.rangeOf(edit);
    return edit.end === 0 || this.offsetAt(start) === edit.start && this.offsetAt(end) === edit.end;
  }

  textEditOf(edit: Edit): TextEdit {
    return { range: this.rangeOf(edit), newText: withLineEndsOf(this.#shown.getText(), edit.text) };
  }
}

/** The editor's open documents, and how it names and measures files. */
export class Documents {
  readonly open: TextDocuments<TextDocument> = new TextDocuments(TextDocument);
  readonly #spellings = new Map<string, string>();

  /** The path of a URI from the editor. It gets its own spelling back, since some compare URIs as text. */
  learn(uri: string): string | undefined {
    const path = pathOf(uri);
    if (path !== undefined) this.#spellings.set(path, uri);
    return path;
  }

  uriOf(path: string): string {
    return this.#spellings.get(path) ?? pathToFileURL(path).href;
  }

  at(path: string): TextDocument | undefined {
    return this.open.get(this.#spellings.get(path) ?? "");
  }

  locationsOf(places: readonly Place[]): Location[] {
    return [...groupBy(places, ({ file }) => file)].flatMap(([file, own]) => {
      const [uri, ruler] = [this.uriOf(file.path), this.rulerOf(file)];
      return own.map(({ extent }) => ({ uri, range: ruler.rangeOf(extent) }));
    });
  }

  rulerOf(file: Entry): Ruler {
    return new Ruler(file.text ?? "", this.at(file.path)?.getText().startsWith(BYTE_ORDER_MARK) ?? false);
  }
}

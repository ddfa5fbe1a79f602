import { once } from "../../base/once.ts";
import type { Extent } from "../../base/position.ts";
import { code } from "../../base/text.ts";
import type { Entry } from "../../source/entry.ts";
import { findBlock } from "../../syntax/frontmatter_block.ts";
import { type Mention, mentionsIn } from "../../syntax/markdown.ts";
import { importPunctuationDropped } from "../../tables/gates/instructions.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { OmittedFile } from "./types.ts";

/** An `@path` that is meant as an import. */
export interface Import {
  readonly file: Entry;
  /** Of the `@` and the path. */
  readonly extent: Extent;
  /** Set when the release makes nothing of it. */
  readonly fault?: Pick<OmittedFile, "kind" | "reason">;
}

const SENTENCE_MARKS = ".,:;!?)]}";
const UP_TO_EXTENSION = /^.+?\.[a-z0-9]+(?![\w/-]|\.\w)/i;

/** A Markdown file's text, without its byte order mark and frontmatter. */
export function bodyOf({ text = "" }: Entry): string {
  return findBlock(text)?.body ?? text.replace(/^\uFEFF/, "");
}

const mentionsOf = once((file: Entry): Mention[] => {
  const body = bodyOf(file);
  const start = (file.text ?? "").length - body.length;
  return mentionsIn(body).map((mention) => ({ ...mention, offset: start + mention.offset }));
});

/** The imports of a file, in order. A mention of a person, a package or a decorator is none. */
export function importsOf(importer: Entry, home: Entry | undefined, release: Release): Import[] {
  return mentionsOf(importer).flatMap((mention) => importAt(mention, importer.parent!, home, release) ?? []);
}

function importAt(mention: Mention, folder: Entry, home: Entry | undefined, release: Release): Import | undefined {
  const written = mention.word.split("#")[0];
  if (written.startsWith("~/") && !home) return undefined;
  const locate = (path: string): Entry =>
    (path.startsWith("~/") ? home! : folder).at(path.replace(/^~\//, "").replaceAll("\\ ", " "));
  const trimmed = withoutSentenceMarks(written);
  const readings = [written, trimmed, UP_TO_EXTENSION.exec(written)?.[0] ?? trimmed];
  const path = readings.find((reading) => locate(reading).isFile) ?? readings[2];
  const found = { file: locate(path), extent: { start: mention.offset, end: mention.offset + 1 + path.length } };
  const failing = (kind: OmittedFile["kind"], reason: string): Import => ({ ...found, fault: { kind, reason } });

  if (!found.file.isFile) {
    return !mention.glued && looksLikeFile(path, folder) ? failing("missing", "there is no such file") : undefined;
  }
  if (mention.glued) return failing("punctuation", "an `@` needs white space before it");
  if (!/^[\w.~/-]/.test(path)) return failing("punctuation", `a path cannot start with ${code([...path][0])}`);
  if (path === written || path === trimmed && release.read(importPunctuationDropped)) return found;
  return failing("punctuation", `the ${code(written.slice(path.length))} after it is taken as part of the path`);
}

function withoutSentenceMarks(word: string): string {
  let end = word.length;
  while (end > 0 && SENTENCE_MARKS.includes(word[end - 1])) end--;
  return word.slice(0, end);
}

// `@docs/style.md` is a file. `@scope/package`, `@scope/package/README.md`, `@app.route` and `@/lib/x.ts` are not.
function looksLikeFile(path: string, folder: Entry): boolean {
  if (!/^[\w.~-]/.test(path) || /[*<>{}[\]$@(`]/.test(path) || !/[^/.]\.\w+$/.test(path)) return false;
  if (/^(\.\.?|~)\//.test(path)) return true;
  const [first, ...rest] = path.split("/");
  if (/\.(md|mdx|markdown|txt)$/i.test(path)) return rest.length < 2 || folder.at(first).isFolder;
  return rest.length > 0 && folder.at(path).parent!.isFolder;
}

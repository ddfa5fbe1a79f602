import { safeFix, unsafeFix } from "../base/edit.ts";
import { lineAt } from "../base/position.ts";
import type { Entry } from "../source/entry.ts";
import { isUtf16, SAVE_AS_UTF8 } from "../syntax/encoding.ts";
import { findBlock } from "../syntax/frontmatter_block.ts";
import { quoteDescription } from "../syntax/frontmatter_edit.ts";
import type { Release } from "../tables/releases/release.ts";
import { AGENT_FIELDS } from "./agents/fields.ts";
import type { Flaw } from "./not_loaded.ts";
import { frontmatterOf } from "./parsed.ts";
import { writtenFields } from "./written_fields.ts";

/** Why frontmatter gives no fields. There is no `extent` when the cause is the file's encoding or line ends. */
export type LostFrontmatter = Omit<Flaw, "extent"> & Partial<Pick<Flaw, "extent">>;

/** Why a release gets no fields from frontmatter that the author did write, in an agent, skill, command or rule. */
export function lostFrontmatter(file: Entry, release: Release): LostFrontmatter | undefined {
  const text = file.text ?? "";
  const { reading, fault } = frontmatterOf(file, release);
  if (reading === "failed") {
    const block = findBlock(text)!;
    if (block.closedMidLine) return { ...MID_LINE_FENCE, extent: { start: block.end, end: block.end + 3 } };
    const extent = lineAt(text, fault!.offset);
    const isElsewhere = fault!.help !== undefined && !text.startsWith("description", extent.start);
    const edits = isElsewhere ? undefined : quoteDescription(text, (key) => AGENT_FIELDS.has(key));
    return {
      fix: edits && unsafeFix(...edits),
      reason: `its frontmatter ${fault!.help ? "does not parse" : "is not YAML"} (${fault!.what})`,
      help: fault!.help ?? QUOTE_HELP,
      extent,
    };
  }
  if (reading !== "absent") return undefined;
  if (isUtf16(text)) return { reason: "the file is UTF-16", help: SAVE_AS_UTF8 };
  if (/^---\r[^\n]/.test(text)) {
    return { reason: "its lines end in a lone CR", help: "save the file with LF line ends" };
  }
  if (writtenFields(file).length === 0) return undefined;
  const extent = lineAt(text, 0);
  if (findBlock(text)) {
    return {
      reason: "a byte order mark hides its frontmatter",
      help: "save the file as UTF-8 without a byte order mark",
      fix: safeFix({ start: 0, end: 1, text: "" }),
      extent,
    };
  }
  const blank = /^\s+(?=---\s*\n)/.exec(text)?.[0];
  const fix = blank === undefined || blank === "\uFEFF"
    ? undefined
    : unsafeFix({ start: 0, end: blank.length, text: "" });
  return /^\uFEFF?---\s*\n/.test(text)
    ? { reason: "its frontmatter is never closed", help: "end the frontmatter with a line `---`", extent }
    : {
      reason: "the file does not begin with a line `---`",
      help: "make `---` the very first line, and end the fields with another",
      fix,
      extent,
    };
}

/** What to say when frontmatter ends at a `---` inside a value. */
export const MID_LINE_FENCE = {
  reason: "the `---` inside a line ends its frontmatter",
  help: "write the value without three dashes in a row",
} as const;

/** What to write in place of a value that is not YAML. */
export const QUOTE_HELP =
  'put each value on one line in double quotes, with `\\"` for a quote and `\\n` for a line break';

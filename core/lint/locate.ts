import { relative } from "../base/path.ts";
import { type Extent, lineAt, positionAt } from "../base/position.ts";
import { masked, maskedText } from "../model/credentials.ts";
import type { Entry } from "../source/entry.ts";
import { isUtf16 } from "../syntax/encoding.ts";
import { whereIn } from "../tables/releases/platforms.ts";
import type { RawFinding } from "./evaluate.ts";
import type { Excerpt, Finding } from "./finding.ts";

const EXCERPT_LENGTH = 100;
const LEAD_IN = 30;

/** A finding as plain data, with its path relative to `root` and its file's credentials masked. */
export function toFinding(
  raw: RawFinding,
  root: Entry,
): Finding {
  const { rule, severity, file, extent, message, help, releases, fix } = raw;
  const text = extent && !isUtf16(file.text ?? "") ? maskedText(file) : undefined;
  const place = text && extent ? positionAt(text, extent.start) : { line: 1, column: 1 };
  const end = text && extent && positionAt(text, Math.min(Math.max(extent.end, extent.start), text.length));
  const words = { message: masked(message, file), help: masked(help, file) };
  const finding = { rule, severity, file: relative(root.path, file.path) || ".", ...place, ...words, releases };
  return {
    ...finding,
    ...whereIn(raw),
    ...(end && { endLine: end.line, endColumn: end.column }),
    ...(text && extent && { excerpt: excerptOf(text, extent) }),
    ...(fix && { fix: fix.safe ? "safe" : "unsafe" }),
  };
}

function excerptOf(text: string, extent: Extent): Excerpt {
  const line = lineAt(text, extent.start);
  const from = extent.start - line.start > EXCERPT_LENGTH - LEAD_IN ? extent.start - LEAD_IN : line.start;
  const to = Math.min(line.end, from + EXCERPT_LENGTH);
  const lead = from > line.start ? "…" : "";
  return {
    text: lead + text.slice(from, to) + (to < line.end ? "…" : ""),
    start: lead.length + extent.start - from,
    end: lead.length + Math.max(Math.min(extent.end, to), extent.start) - from,
  };
}

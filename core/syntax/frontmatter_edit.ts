import { applyEdits, type Edit, replace } from "../base/edit.ts";
import { isRecord, valueAt } from "../base/values.ts";
import type { Fields } from "./frontmatter.ts";
import { fieldLines, findBlock } from "./frontmatter_block.ts";
import { parseDocument } from "./yaml.ts";

/** The speakers and labels of the examples that people put into a description. Any other key may be a field. */
const PROSE_LABEL = /^(?:user|assistant|human|claude|commentary|examples?|note|https?|[A-Z][a-z]+|[A-Z]+)$/;

const COMMENT_LINES = /(?:\r?\n#.*)+$/;

/** One line of text as a YAML scalar, in the quotes that readers without YAML also get right, where there are such. */
export function quoted(text: string): string {
  if (text.includes("\n")) return JSON.stringify(text);
  return /["\\]/.test(text) ? `'${text.replaceAll("'", "''")}'` : `"${text}"`;
}

/** Edits that make repaired frontmatter valid as written, keeping the `fields` that the repair gave. */
export function keepRepair(text: string, fields: Fields): Edit[] | undefined {
  const block = findBlock(text)!;
  const values = fieldLines(text, block).flatMap(({ key, valueExtent }) => {
    const written = text.slice(valueExtent.start, valueExtent.end);
    const alone = strictly(`${key}: ${written}`);
    // A list or comment among tools was only garbled by the repair.
    const isFine = valueAt(alone, key) === written || (alone && /tools$/i.test(key));
    return fields.get(key) === written && !isFine ? [replace(valueExtent, quoted(written))] : [];
  });
  const tabs = [...block.text.matchAll(/^\t+/gm)].map(({ 0: run, index }) =>
    replace({ start: block.start + index, end: block.start + index + run.length }, "  ".repeat(run.length))
  );
  return ifValid(text, [...values, ...tabs]);
}

/** Edits that make frontmatter valid by quoting its description, with all lines up to the next field. */
export function quoteDescription(text: string, isField: (key: string) => boolean): Edit[] | undefined {
  const block = findBlock(text)!;
  const start = fieldLines(text, block).find(({ key }) => key === "description")?.valueExtent.start;
  if (start === undefined) return undefined;
  const rest = text.slice(start, block.end);
  const next = [...rest.matchAll(/\n["']?([\w.-]+)["']?[ \t]*:/g)].find(([, key]) =>
    !PROSE_LABEL.test(key) || isField(key.toLowerCase())
  );
  // Comments above the next field belong to that field.
  const written = rest.slice(0, next?.index).trimEnd().replace(COMMENT_LINES, "").trimEnd();
  const indented = [...written.matchAll(/\n[ \t]+([\w-]+):/g)];
  if (
    written === "" || /^[|>][+-]?\r?\n/.test(written) || indented.some(([, key]) => isField(key) || /tools$/i.test(key))
  ) return undefined;
  const meant = written.replace(/^(["'])(.*)\1$/s, "$2").replace(/[ \t]*\r?\n[ \t]*/g, "\n");
  const gap = /\s/.test(text[start - 1]) ? "" : " ";
  return ifValid(text, [replace({ start, end: start + written.length }, gap + quoted(meant))]);
}

/** The edit that writes a YAML list of tools as plain text, which every release reads alike. */
export function flattenTools(text: string, start: number): Edit[] | undefined {
  const written = /^[\w-]+:[ \t]*(?:\[[^#\n]*\]|(?:\r?\n[ \t]*- [^#\n]*?(?=\r?\n))+)(?=[ \t]*\r?\n(?!\s*[-#]))/.exec(
    text.slice(start, findBlock(text)!.end),
  )?.[0];
  const [key, tools] = Object.entries(strictly(written ?? "") ?? {})[0] ?? [];
  if (!Array.isArray(tools) || !tools.every((tool) => typeof tool === "string")) return undefined;
  const line = `${key}: ${tools.join(", ")}`;
  return valueAt(strictly(line), key) === tools.join(", ")
    ? [replace({ start, end: start + written!.length }, line)]
    : undefined;
}

function ifValid(text: string, edits: Edit[]): Edit[] | undefined {
  return applyEdits(text, edits) !== text && strictly(findBlock(applyEdits(text, edits))?.text ?? "")
    ? edits
    : undefined;
}

function strictly(yaml: string): Record<string, unknown> | undefined {
  const document = parseDocument(yaml, { prettyErrors: false, logLevel: "error" });
  try {
    const value: unknown = document.errors.length === 0 && document.toJS();
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

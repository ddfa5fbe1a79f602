import { blockScalarsLoose } from "../tables/gates/yaml_parser.ts";
import type { Release } from "../tables/releases/release.ts";
import type { Line, Quirk } from "./yaml_lines.ts";

/** Writes each block scalar that a loose parser reads in its own way as the quoted text that it makes of it. */
export function looseBlockScalars(lines: readonly Line[], release: Release): ReturnType<Quirk> {
  const changed = new Map<number, string>();
  for (const [line, { text, header }] of lines.entries()) {
    if (header === undefined) continue;
    let end = line + 1;
    while (lines[end]?.inBlock) end++;
    const body = lines.slice(line + 1, end);
    if (!isUnusual(header, body) || !release.read(blockScalarsLoose)) continue;
    if (body.length === 0 && lines[end] && !lines[end].text.startsWith("#")) {
      return { line, what: `the release refuses a \`${header}\` with no text below it`, help: "indent the text" };
    }
    // Blank lines that are deeper than the first text are an error to every parser.
    const first = body.findIndex(hasText);
    if (body.slice(0, Math.max(first, 0)).some(({ indent }) => indent > body[first].indent)) continue;
    const key = text.slice(0, text.search(/(?<=:[ \t]+)[|>][1-9+-]{0,2}(?:[ \t]+#.*|[ \t]*)$/));
    changed.set(line, key + JSON.stringify(looseText(header, body)));
    body.forEach((_, index) => changed.set(line + 1 + index, ""));
  }
  return changed;
}

function hasText({ text, indent }: Line): boolean {
  return indent < text.length;
}

function isUnusual(header: string, body: readonly Line[]): boolean {
  if (/[1-9+]/.test(header) || !body[0] || !hasText(body[0])) return true;
  const margin = body[0].indent;
  return body.filter(hasText).some(({ indent, text }) =>
    indent < margin || (header.startsWith(">") && /\s/.test(text[margin]))
  );
}

/** The first line sets the margin, whatever the header says, and a line that starts before it loses its indent. */
function looseText(header: string, body: readonly Line[]): string {
  const margin = body.find(hasText)?.indent ?? 0;
  // After a deeper line, no lines are joined any more.
  let [value, breaks, joins] = ["", 0, true];
  for (const { text, indent } of body) {
    const content = text.slice(Math.min(indent, margin));
    if (content !== "") {
      const folds = header.startsWith(">") && indent <= margin && breaks > 0 && (joins || breaks > 1);
      value += (folds ? "\n".repeat(breaks - 1) || " " : "\n".repeat(breaks)) + content;
      [breaks, joins] = [0, joins && indent <= margin];
    }
    breaks++;
  }
  return header.includes("-") || value === "" ? value : value + "\n".repeat(header.includes("+") ? breaks : 1);
}

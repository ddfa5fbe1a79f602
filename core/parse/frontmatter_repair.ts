import {
  repairExpandsTabs,
  repairHandlesCrlf,
  repairQuotesColons,
  repairSparesCommented,
  repairSparesLists,
} from "../gates/frontmatter.ts";
import type { Release } from "../releases/release.ts";
import { isMap, parseDocument } from "./yaml.ts";

const FIELD = /^([A-Za-z_-]+):\s+(\S.*)(\r?)$/;
const SPECIAL = /[{}[\]*&#!|>%@`]/;

/** What YAML could take for more than text: quotes, a tag, a block, a comment, an alias or an open list. */
const AMBIGUOUS = /^["'&!|>#]|\s#|^\*[\w-]+(?:\s|$)|^\[(?!.*\]\s*$)/;

/** The rewrites that a release tries, in turn, on frontmatter that is not valid YAML. They can harm innocent lines. */
export function* repairs(block: string, release: Release): Generator<string> {
  const lines = block.split("\n").map((line) => {
    const [, key, value, end] = FIELD.exec(line) ?? [];
    const quotes = value !== undefined && needsQuotes(value, release);
    return { line, value: quotes ? value : undefined, end, key };
  });
  const rewritten = (evenCrlf: boolean): string =>
    withoutTabs(
      lines.map(({ line, key, value, end }) =>
        value === undefined || (end && !evenCrlf) ? line : `${key}: "${value.replace(/["\\]/g, "\\$&")}"${end}`
      ).join("\n"),
      release,
    );
  yield rewritten(false);
  const values = lines.filter(({ value }) => value !== undefined);
  if (!values.some(({ end }) => end) || values.some(({ value }) => AMBIGUOUS.test(value!) || isWhole(value!, "{"))) {
    return;
  }
  if (release.read(repairHandlesCrlf)) yield rewritten(true);
}

function withoutTabs(block: string, release: Release): string {
  if (!/^\t/m.test(block) || !release.read(repairExpandsTabs)) return block;
  return block.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
}

function needsQuotes(value: string, release: Release): boolean {
  if (/^["']/.test(value) && value.endsWith(value[0])) return false;
  if (!SPECIAL.test(value) && !(value.includes(": ") && release.read(repairQuotesColons))) return false;
  if (!isWhole(value, `"'[`)) return true;
  return !release.read(value.startsWith("[") && value.endsWith("]") ? repairSparesLists : repairSparesCommented);
}

/** Whether it is one valid value that opens with one of these signs, with at most a comment after it. */
function isWhole(value: string, openers: string): boolean {
  if (!openers.includes(value[0])) return false;
  const { errors, contents } = parseDocument(value, { prettyErrors: false });
  return errors.length === 0 && (!isMap(contents) || contents.flow === true);
}

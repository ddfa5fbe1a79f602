import {
  repairExpandsTabs,
  repairHandlesCrlf,
  repairQuotesColons,
  repairSparesCommented,
  repairSparesLists,
} from "../tables/gates/frontmatter.ts";
import type { Release } from "../tables/releases/release.ts";
import { isMap, parseDocument } from "./yaml.ts";

// A line that ends in a carriage return matches neither.
const FIELD = /^([A-Za-z_-]+):\s+(\S.*)$/;
const STRICT_FIELD = /^([A-Za-z_-]+):[ \t]+(\S.*)$/;
const SPECIAL = /[{}[\]*&#!|>%@`]/;

/** What YAML could take for more than text: quotes, a tag, a block, a comment, an alias or an open bracket. */
const AMBIGUOUS = /^["'&!|>#]|\s#|^\*[\w-]+(?:\s|$)|^\[(?!.*\]\s*$)|^\{(?!.*\})/;

/** The rewrites that a release tries, in turn, on frontmatter that is not valid YAML. They can harm innocent lines. */
export function* repairs(block: string, release: Release): Generator<string> {
  yield rewritten(block.split("\n"), FIELD, release);
  if (!block.includes("\r\n")) return;
  const lines = block.split(/\r?\n/);
  const isAmbiguous = lines.some((line) => {
    const value = STRICT_FIELD.exec(line)?.[2];
    return value !== undefined && (AMBIGUOUS.test(value) || isWhole(value, "{")) && needsQuotes(value, release);
  });
  if (!isAmbiguous && release.read(repairHandlesCrlf)) yield rewritten(lines, STRICT_FIELD, release);
}

function rewritten(lines: readonly string[], field: RegExp, release: Release): string {
  const quoted = lines.map((line) => {
    const [, key, value] = field.exec(line) ?? [];
    return value !== undefined && needsQuotes(value, release) ? `${key}: "${value.replace(/["\\]/g, "\\$&")}"` : line;
  });
  return withoutTabs(quoted.join("\n"), release);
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

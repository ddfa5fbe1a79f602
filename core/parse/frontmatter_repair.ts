import { repairExpandsTabs, repairHandlesCrlf, repairQuotesColons, repairSparesLists } from "../gates/frontmatter.ts";
import type { Release } from "../releases/release.ts";
import { isSeq, parseDocument } from "./yaml.ts";

const FIELD = /^([A-Za-z_-]+):\s+(.+)(\r?)$/;
const SPECIAL = /[{}[\]*&#!|>%@`]/;

/** The rewrite that a release tries once on frontmatter that is not valid YAML. It can harm innocent lines. */
export function repair(block: string, release: Release): string {
  const quoted = block.split("\n").map((line) => quoteValue(line, release)).join("\n");
  if (!/^\t/m.test(quoted) || !release.read(repairExpandsTabs)) return quoted;
  return quoted.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
}

function quoteValue(line: string, release: Release): string {
  const [, key, value, carriageReturn] = FIELD.exec(line) ?? [];
  if (value === undefined || !needsQuotes(value, release)) return line;
  if (carriageReturn && !release.read(repairHandlesCrlf)) return line;
  return `${key}: "${value.replace(/["\\]/g, "\\$&")}"${carriageReturn}`;
}

function needsQuotes(value: string, release: Release): boolean {
  if (/^["']/.test(value) && value.endsWith(value[0])) return false;
  if (isFlowList(value)) return !release.read(repairSparesLists);
  return SPECIAL.test(value) || (value.includes(": ") && release.read(repairQuotesColons));
}

function isFlowList(value: string): boolean {
  if (!value.startsWith("[") || !value.endsWith("]")) return false;
  const { errors, contents } = parseDocument(value, { prettyErrors: false });
  return errors.length === 0 && isSeq(contents);
}

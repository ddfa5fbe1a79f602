import { entriesOf, isRecord } from "../base/values.ts";
import { duplicateKeysTolerated, frontmatterBomDropped, frontmatterIsYaml } from "../tables/gates/frontmatter.ts";
import type { Release } from "../tables/releases/release.ts";
import { type Block, findBlock } from "./frontmatter_block.ts";
import { repairs } from "./frontmatter_repair.ts";
import { simpleFields } from "./simple_yaml.ts";
import { parseDocument } from "./yaml.ts";
import { asParsedBy } from "./yaml_quirks.ts";

/** The fields of an agent, by key. */
export type Fields = ReadonlyMap<string, unknown>;

/** Why frontmatter is not valid YAML. */
export interface YamlFault {
  /** A clause, such as `a key appears twice`. */
  readonly what: string;
  /** In the file. */
  readonly offset: number;
  /** Set when it is this release's parser that refuses it, and others may not. */
  readonly help?: string;
}

/** A file's frontmatter as one release reads it. */
export interface Frontmatter {
  /**
   * `absent`: no block was found. `lines`: split line by line, with no YAML. `yaml`: valid as written.
   * `repaired`: valid after the release rewrote it. `failed`: invalid even then, so there are no fields.
   */
  readonly reading: "absent" | "lines" | "yaml" | "repaired" | "failed";
  /** The values that the release gets, by key. */
  readonly fields: Fields;
  /** Set for `repaired` and `failed`. */
  readonly fault?: YamlFault;
}

type Attempt = { fields: Fields; fault?: undefined } | { fields?: undefined; fault: YamlFault; unrepaired?: boolean };

const NO_FIELDS: Fields = new Map();

const FAULTS: Readonly<Record<string, string>> = {
  BAD_DQ_ESCAPE: "a backslash in double quotes starts no known escape",
  BLOCK_AS_IMPLICIT_KEY: "an unquoted value contains a colon before a space or the line's end",
  DUPLICATE_KEY: "a key appears twice",
  MULTILINE_IMPLICIT_KEY: "a line is not `key: value`",
  MULTIPLE_DOCS: "text follows a line of `...`, which ends the document",
  TAB_AS_INDENT: "a line is indented with a tab",
};

/**
 * Reads the frontmatter of an agent file as a release does.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 * import { releaseAt } from "../../mod.ts";
 *
 * const text = "---\ndescription: Use when: asked\n---\n";
 * strictEqual(readFrontmatter(text, releaseAt("2.1.68")).reading, "failed");
 * strictEqual(readFrontmatter(text, releaseAt("2.1.69")).fields.get("description"), "Use when: asked");
 * ```
 */
export function readFrontmatter(text: string, release: Release): Frontmatter {
  const block = findBlock(text);
  if (!block || (text.startsWith("\uFEFF") && !release.read(frontmatterBomDropped))) {
    return { reading: "absent", fields: NO_FIELDS };
  }
  if (!release.read(frontmatterIsYaml)) return { reading: "lines", fields: splitLines(block.text) };
  const first = attempt(block.text, block, release);
  if (first.fields) return { reading: "yaml", fields: first.fields };
  for (const repaired of first.unrepaired ? [] : repairs(block.text, release)) {
    const { fields } = attempt(repaired, block, release);
    if (fields) return { reading: "repaired", fields, fault: first.fault };
  }
  return { reading: "failed", fields: NO_FIELDS, fault: first.fault };
}

/** The fields of frontmatter that reads the same as YAML and line by line. They hold on both sides of that change. */
export function agreedFields(text: string, release: Release): Fields | undefined {
  const block = text.startsWith("---") ? findBlock(text) : undefined;
  const fields = block && simpleFields(block.text);
  // Reading line by line strips blanks and quotes from a value's ends, and an empty value may be a list's start.
  if (!fields || [...fields.values()].some((value) => /^(?:$|[\s'])|[\s"']$/.test(value))) return undefined;
  return asParsedBy(block.text, release) === block.text ? fields : undefined;
}

function splitLines(block: string): Fields {
  const fields = new Map<string, string>();
  for (const line of block.split("\n")) {
    const colon = line.indexOf(":");
    if (colon > 0) fields.set(line.slice(0, colon).trim(), line.slice(colon + 1).trim().replace(/^["']|["']$/g, ""));
  }
  return fields;
}

function attempt(written: string, block: Block, release: Release): Attempt {
  const startOf = (line: number): number => block.start + written.split("\n", line).join("\n").length + Math.sign(line);
  const yaml = asParsedBy(written, release);
  if (typeof yaml !== "string") {
    return { fault: { what: yaml.what, help: yaml.help, offset: startOf(yaml.line) }, unrepaired: yaml.unrepaired };
  }
  const simple = simpleFields(yaml);
  if (simple) return { fields: simple };
  // When told to be silent, the package passes over a second document.
  const document = parseDocument(yaml, { prettyErrors: false, logLevel: "error" });
  const error = document.errors.find(({ code }) => code !== "DUPLICATE_KEY") ??
    document.errors.find(() => !release.read(duplicateKeysTolerated));
  if (error) {
    const [at] = error.pos;
    const offset = yaml === written ? block.start + at : startOf(yaml.slice(0, at).split("\n").length - 1);
    return { fault: { what: FAULTS[error.code] ?? clause(error.message), offset } };
  }
  try {
    const value: unknown = document.toJS();
    return { fields: isRecord(value) ? new Map(entriesOf(value)) : NO_FIELDS };
  } catch {
    return { fault: { what: "a value starts with `*`, which YAML takes for an alias", offset: aliasOffset(block) } };
  }
}

function aliasOffset(block: Block): number {
  return block.start + Math.max(block.text.search(/(?<=[:,[-] *)\*/), 0);
}

function clause(message: string): string {
  return message[0].toLowerCase() + message.slice(1);
}

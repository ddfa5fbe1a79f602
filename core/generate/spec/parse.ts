import { UsageError } from "../../base/errors.ts";
import { positionAt } from "../../base/position.ts";
import { isRecord, valueAt } from "../../base/values.ts";
import { isUtf16, SAVE_AS_UTF8 } from "../../syntax/encoding.ts";
import { isMap, isNode, isScalar, isSeq, parseDocument } from "../../syntax/yaml.ts";
import { CONFIG_SHAPE, SPEC_SHAPE } from "./schema.ts";
import { conform, type KeyPath, type Shape } from "./shape.ts";
import { type CheckConfig, FORMAT, type Spec, SPEC_FILE } from "./spec.ts";

/**
 * Reads a `muster.yaml` and fills in its defaults.
 *
 * ```ts
 * import { deepStrictEqual, throws } from "node:assert";
 *
 * deepStrictEqual(parseSpec("name: kit").limits, { depth: 1, concurrent: 8 });
 * throws(() => parseSpec("name: kit\ntraget: latest"), /muster.yaml:2: .* did you mean `target`/);
 * ```
 *
 * @throws {UsageError} for the first mistake, with its line.
 */
export function parseSpec(text: string, fileName: string = SPEC_FILE): Spec {
  return readYaml(text, fileName, () => SPEC_SHAPE).value as Spec;
}

/** Reads a `muster.yaml` that is either a plugin's spec or, with only the keys that `check` takes, its settings. */
export function parseConfig(text: string, fileName: string = SPEC_FILE): Spec | CheckConfig {
  const isForCheck = (keys: string[]): boolean =>
    keys.length > 0 && keys.every((key) => Object.hasOwn(CONFIG_SHAPE.properties!, key));
  return readYaml(
    text,
    fileName,
    (value) => isRecord(value) && isForCheck(Object.keys(value)) ? CONFIG_SHAPE : SPEC_SHAPE,
  ).value as CheckConfig;
}

/** Where the key or item at a path starts in a YAML text, or the nearest one above it that the text spells out. */
export function offsetIn(text: string, path: KeyPath): number {
  if (last?.text !== text) {
    last = { text, root: parseDocument(text, { prettyErrors: false, logLevel: "error" }).contents };
  }
  return offsetOf(last.root, path);
}

/** The text last read or asked about, parsed, since the findings of one file come in a row. */
let last: { text: string; root: unknown } | undefined;

/** Why one of Muster's own YAML files cannot be used. `problem` is the message without the file and line. */
export class YamlError extends UsageError {
  constructor(message: string, readonly problem: string, readonly offset?: number) {
    super(message);
  }
}

/** One of Muster's own YAML files, read. */
export interface YamlFile {
  /** With its defaults filled in. */
  readonly value: unknown;
  offsetOf(path: KeyPath): number;
  /** Throws a `UsageError` that names the line of a path. */
  refuse(path: KeyPath, problem: string): never;
}

/** Reads one of Muster's own YAML files. Throws a `UsageError` for the first mistake, with its line. */
export function readYaml(written: string, fileName: string, shapeOf: (value: unknown) => Shape): YamlFile {
  // YAML ends a line at a lone CR too, but the parser does not.
  const text = written.replace(/\r(?!\n)/g, "\n");
  const fail = (offset: number, problem: string): never => {
    throw new YamlError(`${fileName}:${positionAt(text, offset).line}: ${problem}`, problem, offset);
  };
  if (isUtf16(text)) fail(0, `it is UTF-16: ${SAVE_AS_UTF8}`);
  const broken = text.search(/^[^#\n]*\uFFFD/m);
  if (broken >= 0) fail(broken, `this line is not UTF-8: ${SAVE_AS_UTF8}`);
  const hardSpace = text.search(/^ *(?:[\w-]+:|-)?[\u00a0\u3000]/m);
  const document = parseDocument(text, { prettyErrors: false, logLevel: "error" });
  last = { text, root: document.contents };
  if (hardSpace >= 0 && document.errors.length > 0) {
    fail(hardSpace, "a no-break or wide space is used where YAML needs an ordinary space");
  }
  for (const { pos: [offset], message } of document.errors) {
    const unquotedRange = /:[ \t]+>=?$/.test(text.slice(Math.max(offset - 8, 0), offset));
    fail(offset, unquotedRange ? `a value that starts with > needs quotes around it` : message);
  }
  const refuse = (path: KeyPath, problem: string): never => fail(offsetOf(document.contents, path), problem);

  let value: unknown;
  try {
    // Going through JSON refuses an alias that holds itself.
    value = JSON.parse(JSON.stringify(document.toJS() ?? {}));
  } catch (error) {
    refuse([], `an alias cannot be followed: ${(error as Error).message.split("\n")[0]}`);
  }
  const format = valueAt(value, "format");
  if (typeof format === "number" && format > FORMAT) {
    refuse(["format"], `format ${format} needs a newer Muster; this one reads format ${FORMAT}`);
  }
  return {
    value: conform(value, shapeOf(value), refuse),
    offsetOf: (path) => offsetOf(document.contents, path),
    refuse,
  };
}

function offsetOf(node: unknown, [key, ...rest]: KeyPath, outer = 0): number {
  if (key === undefined) return outer;
  if (isSeq(node)) {
    const item = node.items[Number(key)];
    return isNode(item) ? offsetOf(item, rest, item.range?.[0]) : outer;
  }
  const pair = isMap(node) && node.items.find((item) => isScalar(item.key) && String(item.key.value) === key);
  return pair && isNode(pair.key) ? offsetOf(pair.value, rest, pair.key.range?.[0]) : outer;
}

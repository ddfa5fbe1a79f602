import { UsageError } from "../../base/errors.ts";
import { sameData } from "../../base/same_data.ts";
import { code } from "../../base/text.ts";
import { isRecord, itemsOf, valueAt } from "../../base/values.ts";
import { isMap, isNode, isScalar, isSeq, parseDocument, stringify } from "../../syntax/yaml.ts";
import type { KeyPath } from "./shape.ts";
import { SPEC_FILE } from "./spec.ts";

/** A value in the text, and what holds it. */
interface Place {
  readonly node: unknown;
  /** Its key. Absent for the document and for an item of a list. */
  readonly key?: unknown;
  readonly inFlow: boolean;
}

const STYLE = { lineWidth: 0, aliasDuplicateObjects: false, blockQuote: false } as const;

/**
 * A spec's text with one value set, and any maps on the way to it added. Comments, quoting and line ends stay.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 *
 * strictEqual(setInSpec("version: '1.0.0' # ours\n", ["version"], "1.1.0"), "version: '1.1.0' # ours\n");
 * ```
 *
 * @throws {UsageError} when the edit would change anything else, as it does through an alias.
 */
export function setInSpec(text: string, path: KeyPath, value: unknown): string {
  const before = dataOf(text);
  if (sameData(valueAt(before, ...path), value)) return text;
  const root = { node: parseDocument(text, { logLevel: "error" }).contents, inFlow: false };
  const edited = setBelow(text, root, path, value);
  if (before !== undefined && sameData(dataOf(edited), withValue(before, path, value))) return edited;
  throw new UsageError(
    `cannot set ${code(path.join("."))} in ${SPEC_FILE} without changing something else, such as an alias; ` +
      "write that part out in full",
  );
}

/**
 * A spec's text with one more item at the end of a list, which is added if there is none.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 *
 * strictEqual(appendInSpec("deny: [Bash] # ours\n", ["deny"], "WebFetch"), "deny: [Bash, WebFetch] # ours\n");
 * ```
 *
 * @throws {UsageError} as {@link setInSpec} does.
 */
export function appendInSpec(text: string, path: KeyPath, item: unknown): string {
  return setInSpec(text, [...path, itemsOf(valueAt(dataOf(text), ...path)).length], item);
}

/**
 * A spec's text without one key of a map. Comments stay.
 *
 * @throws {UsageError} as {@link setInSpec} does.
 */
export function removeFromSpec(text: string, holder: KeyPath, key: string): string {
  const before = dataOf(text);
  const own = valueAt(before, ...holder);
  if (!isRecord(own) || !Object.hasOwn(own, key)) return text;
  const map = parseDocument(text, { logLevel: "error" }).getIn(holder, true);
  const pair = isMap(map) && map.items.find((item) => isScalar(item.key) && item.key.value === key);
  if (pair) {
    const end = Math.max(endOf(text, pair.value), endOf(text, pair.key));
    const [head, tail] = [text.slice(0, startOf(pair.key)), text.slice(end).replace(/^[ \t]*,?[ \t]*/, "")];
    const isWholeLine = /\n[ \t]*$/.test(head) && /^(?:\r?\n|$)/.test(tail);
    const edited = isWholeLine ? head.replace(/[ \t]+$/, "") + tail.replace(/^\r?\n/, "") : head + tail;
    const { [key]: _, ...rest } = own;
    const isBare = Object.keys(rest).length === 0 && !map.flow;
    if (sameData(dataOf(edited), withValue(before, holder, isBare ? null : rest))) return edited;
  }
  throw new UsageError(
    `cannot remove ${
      code([...holder, key].join("."))
    } from ${SPEC_FILE} without changing something else; remove it yourself`,
  );
}

function dataOf(text: string): unknown {
  const document = parseDocument(text, { logLevel: "silent" });
  try {
    return document.errors.length > 0 ? undefined : document.toJS();
  } catch {
    return undefined;
  }
}

function withValue(data: unknown, [key, ...rest]: KeyPath, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValue(valueAt(data, key), rest, value);
  if (typeof key === "string") return { ...isRecord(data) && data, [key]: inner };
  return [...itemsOf(data).slice(0, key), inner, ...itemsOf(data).slice(key + 1)];
}

function setBelow(text: string, place: Place, path: KeyPath, value: unknown): string {
  const { node } = place;
  const [key, ...rest] = path;
  const whole = withValue(undefined, path, value);
  if (key === undefined || !(isMap(node) || isSeq(node)) || node.items.length === 0) {
    return node ? replace(text, place, whole) : addLines(text, text.length, 0, whole);
  }
  const inFlow = Boolean(node.flow);
  const members = isMap(node)
    ? node.items.map((pair) => ({ key: pair.key, node: pair.value, inFlow }))
    : node.items.map((item) => ({ key: undefined, node: item, inFlow }));
  const member = members.find((own, index) => isScalar(own.key) ? String(own.key.value) === key : index === key);
  if (member) return setBelow(text, member, rest, value);
  if (!inFlow) return addLines(text, endOf(text, node), columnOf(text, node), whole);
  const end = endOf(text, members.at(-1)!.node ?? members.at(-1)!.key);
  return splice(text, end, end, `, ${flowText(whole).slice(1, -1)}`);
}

function replace(text: string, { node, key, inFlow }: Place, value: unknown): string {
  const [start, end] = [startOf(node), endOf(text, node)];
  const colon = text.indexOf(":", endOf(text, key)) + 1;
  const isBlock = (isMap(node) || isSeq(node)) && !node.flow;
  const isEmpty = isScalar(node) && node.source === "" && node.type === "PLAIN";
  if (key && !inFlow && typeof value === "object" && Object.keys(value ?? {}).length > 0) {
    const cleared = isEmpty ? text : splice(text, colon, end, "");
    return addLines(cleared, colon, columnOf(text, key) + 2, value);
  }
  const written = typeof value === "string" ? textLike(node, value, inFlow) : flowText(value);
  return key && (isEmpty || isBlock)
    ? splice(text, colon, isEmpty ? colon : end, ` ${written}`)
    : splice(text, start, end, written);
}

/** Text in the quotes of the value that it replaces. */
function textLike(node: unknown, value: string, inFlow: boolean): string {
  const type = isScalar(node) ? node.type : undefined;
  if (type === "QUOTE_DOUBLE" || value.includes("\n")) return JSON.stringify(value);
  if (type === "QUOTE_SINGLE") return `'${value.replaceAll("'", "''")}'`;
  return inFlow ? flowText(value) : stringify(value, STYLE).trimEnd();
}

function flowText(value: unknown): string {
  const list = stringify([value], { ...STYLE, collectionStyle: "flow", flowCollectionPadding: false });
  return list.trimEnd().slice(1, -1);
}

/** Adds a value in block style, after the line that holds `offset`. */
function addLines(text: string, offset: number, indent: number, value: unknown): string {
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const at = offset + text.slice(offset).search(/[\r\n]|$/);
  const lines = stringify(value, STYLE).trimEnd().split("\n").map((line) => " ".repeat(indent) + line).join(lineEnd);
  return splice(text, at, at, /(?:^|\n)$/.test(text.slice(0, at)) ? lines + lineEnd : lineEnd + lines);
}

function startOf(node: unknown): number {
  return isNode(node) ? node.range![0] : 0;
}

/** Where a node's own text ends. The parser's range also takes in the line ends and comments after a block. */
function endOf(text: string, node: unknown): number {
  if (isSeq(node) && !node.flow) return endOf(text, node.items.at(-1));
  if (isMap(node) && !node.flow) return endOf(text, node.items.at(-1)!.value ?? node.items.at(-1)!.key);
  return isNode(node) ? text.slice(0, node.range![1]).trimEnd().length : 0;
}

function columnOf(text: string, node: unknown): number {
  return text.slice(0, startOf(node)).split(/[\n\ufeff]/).at(-1)!.length;
}

function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

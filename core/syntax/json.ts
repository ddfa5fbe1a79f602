import { getLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Edit } from "../base/edit.ts";
import { once } from "../base/once.ts";
import type { Extent } from "../base/position.ts";
import { isUtf16, SAVE_AS_UTF8 } from "./encoding.ts";

/** Keys and indexes that lead to a value. */
export type JsonPath = readonly (string | number)[];

/** Why a text is not JSON, and where. */
export interface JsonFault {
  readonly kind: "comment" | "trailing-comma" | "encoding" | "syntax";
  /** A noun phrase, such as `a trailing comma`. */
  readonly what: string;
  readonly extent: Extent;
}

/** A JSON file, with the positions that findings need. */
export interface JsonDocument {
  readonly text: string;
  readonly bom: boolean;
  /** `undefined` when there is a `fault`. A byte order mark is not one: releases differ on it. */
  readonly value: unknown;
  readonly fault?: JsonFault;
  /** Where a value stands or, if it is absent, the start of the nearest value that would hold it. */
  valueExtent(path: JsonPath): Extent;
  /** Where the key of a value stands, if it has one; else like `valueExtent`. */
  keyExtent(path: JsonPath): Extent;
  /** Where each member of an object or list stands, its key included, in the order of the text. */
  memberExtents(path: JsonPath): Extent[];
  /** The edits that take a value out, with its key and one comma. */
  removal(path: JsonPath): Edit[];
}

/** Reads strict JSON, as Claude Code does. Never throws. */
export function parseJson(text: string): JsonDocument {
  const bom = text.startsWith("\uFEFF");
  // A space in place of the mark keeps every offset true.
  const json = bom ? ` ${text.slice(1)}` : text;
  let tree: Node | undefined;

  function locate(path: JsonPath, part: "key" | "value"): Extent {
    let node = tree ??= parseTree(json);
    if (!node) return { start: 0, end: 0 };
    for (const step of path) {
      const child = childOf(node, step);
      if (!child) return { start: node.offset, end: node.offset + 1 };
      node = child;
    }
    if (part === "key" && node.parent?.type === "property") node = node.parent.children![0];
    return { start: node.offset, end: node.offset + node.length };
  }

  const document = {
    text,
    bom,
    valueExtent: (path: JsonPath) => locate(path, "value"),
    keyExtent: (path: JsonPath) => locate(path, "key"),
    memberExtents: (path: JsonPath) =>
      (nodeAt(tree ??= parseTree(json), path)?.children ?? [])
        .map(({ offset, length }) => ({ start: offset, end: offset + length })),
    removal: (path: JsonPath) => removal(nodeAt(tree ??= parseTree(json), path)),
  };
  try {
    return { ...document, value: JSON.parse(json) };
  } catch {
    return { ...document, value: undefined, fault: faultIn(json) };
  }
}

/** The path of the key or value at an offset. */
export function pathAt(text: string, offset: number): JsonPath {
  return getLocation(text, offset).path;
}

/** What to do about a fault. */
export function faultHelp({ kind }: JsonFault): string {
  return kind === "encoding" ? SAVE_AS_UTF8 : "write strict JSON: no comments, no trailing commas";
}

function nodeAt(root: Node | undefined, path: JsonPath): Node | undefined {
  return path.reduce((node, step) => node && childOf(node, step), root);
}

function removal(value: Node | undefined): Edit[] {
  const item = value?.parent?.type === "property" ? value.parent : value;
  if (!item?.parent) return [];
  const { offset, length, children } = item.parent;
  const index = children!.indexOf(item);
  const [before, after] = [children![index - 1], children![index + 1]];
  if (after) return [{ start: item.offset, end: after.offset, text: "" }];
  if (before) return [{ start: before.offset + before.length, end: item.offset + item.length, text: "" }];
  return [{ start: offset + 1, end: offset + length - 1, text: "" }];
}

// Of two equal keys JSON.parse keeps the last.
const membersOf = once(({ children = [] }: Node) =>
  new Map(children.map((property) => [property.children?.[0].value, property.children?.[1]]))
);

function childOf(node: Node, step: string | number): Node | undefined {
  if (node.type === "array") return typeof step === "number" ? node.children?.[step] : undefined;
  return membersOf(node).get(step);
}

function faultIn(json: string): JsonFault {
  if (isUtf16(json)) return { kind: "encoding", what: "the encoding UTF-16", extent: { start: 0, end: 0 } };
  const errors: ParseError[] = [];
  parseTree(json, errors, { disallowComments: true });
  const { error, offset, length } = errors[0] ?? { error: 1, offset: 0, length: 0 };
  const code = printParseErrorCode(error);
  const extent = { start: offset, end: offset + length };
  if (code === "InvalidCommentToken") return { kind: "comment", what: "a comment", extent };
  const before = json.slice(0, offset).trimEnd();
  if (before.endsWith(",") && /^[\]}]/.test(json.slice(offset))) {
    return {
      kind: "trailing-comma",
      what: "a trailing comma",
      extent: { start: before.length - 1, end: before.length },
    };
  }
  const words = code.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return { kind: "syntax", what: json.trim() === "" ? "no content" : `a syntax error (${words})`, extent };
}

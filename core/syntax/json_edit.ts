import { applyEdits, type Edit, replace } from "../base/edit.ts";
import { UsageError } from "../base/errors.ts";
import { lineAt } from "../base/position.ts";
import { entriesOf, isRecord, valueAt } from "../base/values.ts";
import { type JsonDocument, type JsonPath, parseJson } from "./json.ts";

/** How the text around a new value is written. */
interface Style {
  /** One step of indentation. */
  readonly unit: string;
  readonly colon: string;
  /** What stands between two members on one line. */
  readonly comma: string;
}

/**
 * Sets a missing key, or appends to a list when the last step is -1, and creates the containers on the way.
 * The rest of the text stays as it is, and the new part follows its layout. Blank text counts as `{}`.
 * Throws a `UsageError` when the text is not JSON, the key is there, or a container is of another kind.
 */
export function addToJson(text: string, path: JsonPath, value: unknown): string {
  const json = readable(text.trim() === "" ? `${text.startsWith("\uFEFF") ? "\uFEFF" : ""}{}\n` : text);
  const depth = path.findIndex((_, index) => valueAt(json.value, ...path.slice(0, index + 1)) === undefined);
  if (depth < 0) throw new UsageError(`cannot add ${path.join(".")}: it is there already`);
  const [holder, step] = [path.slice(0, depth), path[depth]];
  const container = valueAt(json.value, ...holder);
  if (typeof step === "number" ? !Array.isArray(container) : !isRecord(container)) {
    const kind = typeof step === "number" ? "a list" : "an object";
    throw new UsageError(`cannot add ${path.join(".")}: ${holder.join(".") || "the file"} is not ${kind}`);
  }
  const nested = path.slice(depth + 1).reduceRight(
    (inner, key) => typeof key === "number" ? [inner] : { [key]: inner },
    value,
  );
  const style = styleOf(json);
  const key = typeof step === "number" ? "" : JSON.stringify(step) + style.colon;
  return applyEdits(json.text, [insertion(json, holder, style)((indent) => key + render(nested, style, indent))]);
}

/** Appends values to a list, as {@link addToJson} would one by one, in time linear in the text. */
export function appendToJson(text: string, list: JsonPath, [first, ...rest]: readonly unknown[]): string {
  const json = readable(addToJson(text, [...list, -1], first));
  const style = styleOf(json);
  const insert = insertion(json, list, style);
  return applyEdits(json.text, rest.map((value) => insert((indent) => render(value, style, indent))));
}

/** Puts values before the item of a list that has this index. Taking them out again restores the text. */
export function insertIntoJson(text: string, list: JsonPath, index: number, values: readonly unknown[]): string {
  const json = readable(text);
  const style = styleOf(json);
  const { start } = json.memberExtents(list)[index];
  const indent = isBroken(json, list) ? indentAt(text, start) : undefined;
  const gap = indent === undefined ? style.comma : `,\n${indent}`;
  return applyEdits(text, [{
    start,
    end: start,
    text: values.map((value) => render(value, style, indent) + gap).join(""),
  }]);
}

/** Replaces a value that is there, and nothing else. */
export function replaceInJson(text: string, path: JsonPath, value: unknown): string {
  const json = readable(text);
  if (valueAt(json.value, ...path) === undefined) {
    throw new UsageError(`cannot replace ${path.join(".")}: it is absent`);
  }
  const extent = json.valueExtent(path);
  const indent = isBroken(json, path) ? indentAt(text, extent.start) : undefined;
  return applyEdits(text, [replace(extent, render(value, styleOf(json), indent))]);
}

/** Takes a value out, which undoes {@link addToJson}. A container that it leaves empty holds `blank`. */
export function removeFromJson(text: string, path: JsonPath, blank = ""): string {
  const json = readable(text);
  const isLast = json.memberExtents(path.slice(0, -1)).length === 1;
  return applyEdits(text, json.removal(path).map((edit) => isLast ? replace(edit, blank) : edit));
}

/** Takes the items with these indexes out of a list, as {@link removeFromJson} would one by one. */
export function removeItemsFromJson(text: string, list: JsonPath, indexes: ReadonlySet<number>, blank = ""): string {
  const json = readable(text);
  const items = json.memberExtents(list);
  const lastKept = items.findLastIndex((_, index) => !indexes.has(index));
  const { start, end } = json.valueExtent(list);
  if (lastKept < 0) return applyEdits(text, [{ start: start + 1, end: end - 1, text: blank }]);
  return applyEdits(text, [
    ...[...indexes].filter((index) => index < lastKept)
      .map((index) => ({ start: items[index].start, end: items[index + 1].start, text: "" })),
    { start: items[lastKept].end, end: items.at(-1)!.end, text: "" },
  ]);
}

function readable(text: string): JsonDocument {
  const json = parseJson(text);
  if (json.fault) throw new UsageError(`cannot edit JSON that has ${json.fault.what}`);
  return json;
}

/** Writes a new member at an indentation or, without one, on one line. */
type Member = (indent?: string) => string;

function insertion(json: JsonDocument, holder: JsonPath, style: Style): (member: Member) => Edit {
  const { text } = json;
  const { start, end } = json.valueExtent(holder);
  const members = json.memberExtents(holder);
  const last = members.at(-1);
  if (!last) {
    const inside = { start: start + 1, end: end - 1 };
    if (holder.length > 0 && !isBroken(json, holder.slice(0, -1))) return (member) => replace(inside, member());
    const outer = indentAt(text, start);
    return (member) => replace(inside, `\n${outer}${style.unit}${member(outer + style.unit)}\n${outer}`);
  }
  const after = { start: last.end, end: last.end };
  const gap = text.slice(members.at(-2)?.end ?? start, last.start);
  if (!gap.includes("\n")) return (member) => replace(after, (members.length > 1 ? gap : style.comma) + member());
  const indent = indentAt(text, last.start);
  return (member) => replace(after, `,\n${indent}${member(indent)}`);
}

function styleOf(json: JsonDocument): Style {
  const { text } = json;
  const [first] = json.memberExtents([]);
  const [key] = entriesOf(json.value).map(([name]) => [name]);
  const colon = key && text.slice(json.keyExtent(key).end, json.valueExtent(key).start);
  return {
    unit: first && isBroken(json, []) ? indentAt(text, first.start) : "  ",
    colon: colon && !colon.includes("\n") ? colon : ": ",
    comma: colon === ":" ? "," : ", ",
  };
}

function isBroken(json: JsonDocument, path: JsonPath): boolean {
  const { start, end } = json.valueExtent(path);
  return json.text.slice(start, end).includes("\n");
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineAt(text, offset).start, offset))![0];
}

function render(value: unknown, style: Style, indent?: string): string {
  const inner = indent === undefined ? undefined : indent + style.unit;
  const members = Array.isArray(value)
    ? value.map((item) => render(item, style, inner))
    : entriesOf(value).filter(([, item]) => item !== undefined)
      .map(([key, item]) => JSON.stringify(key) + style.colon + render(item, style, inner));
  if (members.length === 0) return JSON.stringify(value);
  const body = inner === undefined ? members.join(style.comma) : `\n${inner}${members.join(`,\n${inner}`)}\n${indent}`;
  return Array.isArray(value) ? `[${body}]` : `{${body}}`;
}

import { nearest } from "../../base/nearest.ts";
import { code, listed } from "../../base/text.ts";
import { isRecord } from "../../base/values.ts";

/** What a value must look like. Apart from `fault`, the keys and their meaning are those of JSON Schema. */
export interface Shape {
  readonly type: Kind | readonly Kind[];
  readonly description?: string;
  readonly default?: unknown;
  readonly enum?: readonly string[];
  readonly minimum?: number;
  readonly minItems?: 1;
  readonly items?: Shape;
  readonly properties?: Readonly<Record<string, Shape>>;
  readonly required?: readonly string[];
  /** For a key, the others that must be there with it. */
  readonly dependencies?: Readonly<Record<string, readonly string[]>>;
  /** The shape of the keys that `properties` lacks: `false` refuses them, and leaving it out takes any. */
  readonly additionalProperties?: Shape | false;
  /** Without this key a restriction is lifted, so it is never taken as left out when it is empty or misspelt. */
  readonly restricts?: true;
  /** Says what is wrong with a text, where a schema cannot. */
  readonly fault?: (text: string) => string | undefined;
}

/** The way from the root of a document to a value. */
export type KeyPath = readonly (string | number)[];

type Kind = keyof typeof KINDS;

const KINDS = {
  string: { noun: "a string", matches: (value: unknown): boolean => typeof value === "string" },
  integer: { noun: "a whole number", matches: (value: unknown): boolean => Number.isSafeInteger(value) },
  number: { noun: "a number", matches: (value: unknown): boolean => Number.isFinite(value) },
  boolean: { noun: "a boolean", matches: (value: unknown): boolean => typeof value === "boolean" },
  array: { noun: "a list", matches: (value: unknown): boolean => Array.isArray(value) },
  object: { noun: "a mapping", matches: (value: unknown): boolean => isRecord(value) },
};

type Refuse = (path: KeyPath, problem: string) => never;

/** The value with its defaults filled in. `refuse` hears of the first mistake. */
export function conform(value: unknown, shape: Shape, refuse: Refuse, path: KeyPath = []): unknown {
  const kinds = [shape.type].flat().map((kind) => KINDS[kind]);
  if (!kinds.some(({ matches }) => matches(value))) {
    const advice = shape.type === "string" && !shape.enum &&
        (typeof value !== "object" || (isRecord(value) && typeof path.at(-1) === "number"))
      ? "; put it in quotes"
      : typeof value === "string" && shape.items?.enum
      ? `; write [${value}]`
      : "";
    refuse(path, `${label(path)} must be ${listed(kinds.map(({ noun }) => noun), "or")}, not ${shown(value)}${advice}`);
  }
  if (typeof value === "string") {
    if (shape.enum && !shape.enum.includes(value)) {
      refuse(path, `${label(path)} must be ${listed(shape.enum.map(code), "or")}, not ${code(value)}`);
    }
    const fault = shape.fault?.(value);
    if (fault) refuse(path, fault);
  }
  if (typeof value === "number" && value < (shape.minimum ?? -Infinity)) {
    refuse(path, `${label(path)} must be at least ${shape.minimum}, not ${value}`);
  }
  const { items } = shape;
  if (Array.isArray(value) && shape.minItems && value.length === 0) {
    const choices = items?.enum ? ` of ${listed(items.enum.map(code))}` : "";
    refuse(path, `${label(path)} is empty; list at least one${choices}, or leave the key out`);
  }
  if (Array.isArray(value) && items) return value.map((item, index) => conform(item, items, refuse, [...path, index]));
  return isRecord(value) ? conformKeys(value, shape, refuse, path) : value;
}

function conformKeys(value: Record<string, unknown>, shape: Shape, refuse: Refuse, path: KeyPath): unknown {
  const known = new Map(Object.entries(shape.properties ?? {}));
  const result = new Map<string, unknown>();
  for (const [key, item] of Object.entries(value)) {
    const own = known.get(key) ?? shape.additionalProperties;
    const meant = known.has(key) ? undefined : nearest(key, known.keys());
    if (own === false || (meant && known.get(meant)!.restricts)) {
      const advice = meant ? `did you mean ${code(meant)}?` : `the keys here are ${listed([...known.keys()])}`;
      refuse([...path, key], `unknown key ${label([...path, key])}; ${advice}`);
    }
    // A key with nothing after it, as when its last item was commented out, is as good as left out.
    if (item === null && known.has(key) && !known.get(key)!.restricts) continue;
    result.set(key, own ? conform(item, own, refuse, [...path, key]) : item);
  }
  for (const [key, own] of known) {
    if (result.has(key)) continue;
    if (shape.required?.includes(key)) refuse(path, `${label([...path, key])} is missing`);
    if (own.default !== undefined) result.set(key, conform(own.default, own, refuse, [...path, key]));
  }
  for (const [key, needed] of Object.entries(shape.dependencies ?? {})) {
    const missing = result.has(key) && needed.find((other) => !result.has(other));
    if (missing) refuse([...path, key], `${label([...path, key])} needs ${label([...path, missing])}`);
  }
  return Object.fromEntries(result);
}

function label(path: KeyPath): string {
  if (path.length === 0) return "the file";
  return code(path.map((key) => typeof key === "number" ? `[${key}]` : `.${key}`).join("").slice(1));
}

function shown(value: unknown): string {
  if (value === null || value === undefined) return "empty";
  return Array.isArray(value) ? KINDS.array.noun : isRecord(value) ? KINDS.object.noun : code(String(value));
}

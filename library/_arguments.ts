// Readers of the public functions' arguments. Each gives what was plainly meant, or throws an error that names the argument.
import { UsageError } from "../core/base/errors.ts";
import { nearest } from "../core/base/nearest.ts";
import { isRecord } from "../core/base/values.ts";

/** Checks the argument or option called `name`. */
export type Reader<T> = (value: unknown, name: string) => T;

/** A reader for each key, so that a new option does not compile until it has one. */
export type Readers<T> = { readonly [K in keyof T]-?: Reader<T[K]> };

export function refuse(name: string, expected: string, value: unknown): never {
  throw new UsageError(`${name} must be ${expected}, but is ${described(value)}`);
}

function described(value: unknown): string {
  if (typeof value === "string") {
    return `the string ${JSON.stringify(value.slice(0, 40))}${value.length > 40 ? "…" : ""}`;
  }
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return value.length === 0 ? "an empty array" : "an array";
  if (!isPlain(value)) return `an instance of ${tagOf(value)}`;
  const keys = Object.keys(value);
  return keys.length === 0
    ? "an empty object"
    : `an object with ${keys.slice(0, 3).join(", ")}${keys.length > 3 ? ", …" : ""}`;
}

/** Unlike `instanceof`, this also knows a value from another realm, such as a test runner's. */
function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** Whether a value keeps its content in properties, unlike a Map, an array or a promise. */
export function isPlain(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && tagOf(value) === "Object";
}

export function asString(value: unknown, name: string): string {
  return typeof value === "string" ? value : refuse(name, "a string", value);
}

export function asBoolean(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : refuse(name, "true or false", value);
}

export function asNumber(value: unknown, name: string): number {
  return typeof value === "number" && !Number.isNaN(value) ? value : refuse(name, "a number", value);
}

export function asFunction<T>(value: unknown, name: string): T {
  return typeof value === "function" ? value as T : refuse(name, "a function", value);
}

/** For a value that the function itself checks, such as a name from a list. */
export function asGiven<T>(value: unknown): T {
  return value as T;
}

export function isBytes(value: unknown): value is Uint8Array | ArrayBuffer {
  return ["Uint8Array", "ArrayBuffer"].includes(tagOf(value));
}

/** A file's text. Bytes are decoded as a file on disk is: as UTF-8, with any byte order mark kept. */
export function asText(value: unknown, name: string): string {
  if (isBytes(value)) return new TextDecoder("utf-8", { ignoreBOM: true }).decode(value);
  return typeof value === "string" ? value : refuse(name, "a string or a Uint8Array", value);
}

export function asList<T>(value: unknown, name: string, item: Reader<T>): T[] {
  if (!Array.isArray(value)) refuse(name, "an array", value);
  return value.map((one, index) => item(one, `${name}[${index}]`));
}

/** One string stands for a list of one. */
export function asStrings(value: unknown, name: string): string[] {
  return typeof value === "string" ? [value] : asList(value, name, asString);
}

/** An object or a Map, as an object. */
export function asRecord<T>(value: unknown, name: string, item: Reader<T>): Record<string, T> {
  const entries = tagOf(value) === "Map"
    ? [...value as Map<unknown, unknown>]
    : Object.entries(isPlain(value) ? value : refuse(name, "an object or a Map", value));
  return Object.fromEntries(
    entries.map(([key, one]) => [asString(key, `a key of ${name}`), item(one, `${name}[${JSON.stringify(key)}]`)]),
  );
}

/** A reader for a value that one of the library's functions made, which it knows by its keys. */
export function shaped<T>(expected: string, ...keys: readonly (keyof T & string)[]): Reader<T> {
  return (value, name) =>
    isPlain(value) && keys.every((key) => value[key] !== undefined) ? value as T : refuse(name, expected, value);
}

/**
 * An object of options, in which `null` counts as not given. Programs share one object between functions and keep
 * their own keys in it, so an unknown key is refused only when it looks like a slip, or when no key is known.
 */
export function asOptions<T>(value: unknown, readers: Readers<T>, required: readonly (keyof T & string)[] = []): T {
  const given = value ?? {};
  const known = Object.keys(readers) as (keyof T & string)[];
  if (!isPlain(given)) refuse("options", `an object with any of ${known.join(", ")}`, given);
  refuseSlips(given, known, "options");
  const set = known.filter((key) => required.includes(key) || (given[key] ?? undefined) !== undefined);
  const others = Object.entries(given).filter(([key]) => !Object.hasOwn(readers, key));
  return Object.fromEntries([...others, ...set.map((key) => [key, readers[key](given[key], `options.${key}`)])]) as T;
}

/** Throws when a key of `given` was probably meant to be one of `known`. */
export function refuseSlips(given: Record<string, unknown>, known: readonly string[], name: string): void {
  const absent = known.filter((key) => !(key in given));
  for (const key of Object.keys(given).filter((key) => !known.includes(key) && given[key] !== undefined)) {
    // Short words are all near each other: `name` is no slip for `home`.
    const meant = nearest(key, absent.filter((one) => key.length > 4 || one[0] === key[0]?.toLowerCase()));
    if (meant === undefined && absent.length < known.length) continue;
    const advice = meant ? `did you mean "${meant}"?` : `the keys are ${known.join(", ")}`;
    throw new UsageError(`${name} has the unknown key ${JSON.stringify(key)}; ${advice}`);
  }
}

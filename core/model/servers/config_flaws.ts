import { code } from "../../base/text.ts";
import { asText, entriesOf, isRecord, valueAt } from "../../base/values.ts";
import type { JsonPath } from "../../syntax/json.ts";
import type { Gate } from "../../tables/gates/gate.ts";

/** Why a release rejects a server's configuration. The reason quotes no value that could be a credential. */
export interface ConfigFlaw {
  /** From the configuration to the value at fault, which may be absent. */
  readonly path: JsonPath;
  readonly reason: string;
  readonly advice: string;
  /** The gate from which the value works as it is. */
  readonly worksWith?: Gate<boolean>;
  /** The mechanical cure, if there is one: a value to put at `path`, a new name for its key, or its removal. */
  readonly repair?: { readonly value: unknown } | { readonly key: string } | "remove";
}

/** The types that a configuration's values have. */
export type ValueType = "a string" | "a number" | "a boolean" | "an object" | "an array" | "null";

/** The type of a JSON value, for a message. */
export function typeOf(value: unknown): ValueType {
  if (value === null) return "null";
  return Array.isArray(value) ? "an array" : isRecord(value) ? "an object" : `a ${typeof value}` as ValueType;
}

/** The flaw of a value that is present and has another type. */
export function mistyped(config: unknown, path: JsonPath, expected: ValueType): ConfigFlaw[] {
  const value = valueAt(config, ...path);
  if (value === undefined || typeOf(value) === expected) return [];
  const label = typeof path.at(-1) === "number" ? `an item of ${code(String(path[0]))}` : code(path.join("."));
  const meant = converted(value, expected);
  return [{
    path,
    reason: `${label} is ${typeOf(value)}, not ${expected}`,
    advice: value === null ? "remove it" : `write it as ${expected}`,
    repair: value === null ? "remove" : meant === undefined ? undefined : { value: meant },
  }];
}

/** The flaws of an array or object that may hold only strings. */
export function notStrings(config: unknown, key: string, holder: "an array" | "an object"): ConfigFlaw[] {
  const value = valueAt(config, key);
  if (typeOf(value) !== holder) return mistyped(config, [key], holder);
  const steps = Array.isArray(value) ? [...value.keys()] : entriesOf(value).map(([name]) => name);
  return steps.flatMap((step) => mistyped(config, [key, step], "a string"));
}

/** The flaws of the keys that start a program. */
export function launchFlaws(config: Record<string, unknown>): ConfigFlaw[] {
  const { command } = config;
  const advice = "name the program in `command`, and put its arguments in `args`";
  return [
    ...command === undefined || command === ""
      ? [{ path: ["command"], reason: "it has no `command`", advice }]
      : mistyped(config, ["command"], "a string").map(({ path, reason }) => ({ path, reason, advice })),
    ...notStrings(config, "args", "an array"),
    ...notStrings(config, "env", "an object"),
  ];
}

function converted(value: unknown, type: ValueType): unknown {
  if (typeof value === "object") return undefined;
  const text = asText(value);
  if (type === "a string") return text;
  if (type === "a number") return /^[1-9]\d*$/.test(text) ? Number(text) : undefined;
  if (type === "a boolean") return /^(true|false)$/.test(text) ? text === "true" : undefined;
  return type === "an array" && !/\s/.test(text) ? [text] : undefined;
}

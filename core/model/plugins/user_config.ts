import { code, listed } from "../../base/text.ts";
import { isRecord } from "../../base/values.ts";
import type { JsonPath } from "../../syntax/json.ts";
import { optionChoicesKnown } from "../../tables/gates/manifest.ts";
import type { Release } from "../../tables/releases/release.ts";
import { type BadValue, flag, label, text, type ValueCheck, wrongType } from "./manifest_values.ts";

/** The values of an option's `type`. */
export const OPTION_TYPES: readonly string[] = ["string", "number", "boolean", "directory", "file"];
const REQUIRED = { type: "string", title: "Limit", description: "How many to run" };

const number: ValueCheck = (value, path) => typeof value === "number" ? [] : wrongType(value, path, "a number", "1");

const defaultValue: ValueCheck = (value, path) =>
  value === null || isRecord(value) ? wrongType(value, path, "a string, number or boolean", '""') : [];

/** The keys that an option may leave out, each with its check. */
export const OPTIONAL: ReadonlyMap<string, ValueCheck> = new Map(
  Object.entries({ sensitive: flag, required: flag, multiple: flag, min: number, max: number, default: defaultValue }),
);

/** The keys of an option. */
export const OPTION_KEYS: readonly string[] = [...Object.keys(REQUIRED), ...OPTIONAL.keys(), "options"];

/** Checks `userConfig`: the options that a plugin asks its user for. */
export const userConfig: ValueCheck = (value, path, release) =>
  isRecord(value)
    ? Object.entries(value).flatMap(([key, each]) => [...badName(key, path), ...option(each, [...path, key], release)])
    : wrongType(value, path, "an object", JSON.stringify({ limit: REQUIRED }));

function badName(key: string, path: JsonPath): BadValue[] {
  if (/^[A-Za-z_]\w*$/.test(key)) return [];
  const meant = key.replace(/\W/g, "_").replace(/^(?=\d|$)/, "_");
  return [{
    path: [...path, key],
    reason: `the option ${code(key)} needs a name of letters, digits and underscores that does not start with a digit`,
    advice: `rename it to ${code(meant)}, here and where it is used`,
  }];
}

function option(value: unknown, path: JsonPath, release: Release): BadValue[] {
  if (!isRecord(value)) return wrongType(value, path, "an object", JSON.stringify(REQUIRED));
  const bad = Object.entries(REQUIRED).flatMap(([key, example]) => text(example)(value[key], [...path, key], release));
  if (typeof value.type === "string" && !OPTION_TYPES.includes(value.type)) {
    bad.push({
      path: [...path, "type"],
      reason: `${label(path)} has the unknown type ${code(value.type)}`,
      advice: `use ${listed(OPTION_TYPES.map(code), "or")}`,
    });
  }
  for (const [key, each] of Object.entries(value)) {
    const check = OPTIONAL.get(key);
    if (check) bad.push(...check(each, [...path, key], release));
    else if (!Object.hasOwn(REQUIRED, key) && (key !== "options" || !release.read(optionChoicesKnown))) {
      bad.push({
        path: [...path, key],
        reason: `${label(path)} has the key ${code(key)}, which this release does not know in an option`,
        advice: "remove it",
        worksWith: key === "options" ? optionChoicesKnown : undefined,
      });
    }
  }
  return bad;
}

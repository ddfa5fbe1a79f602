import { replace, unsafeFix } from "../../base/edit.ts";
import { nearest } from "../../base/nearest.ts";
import { code, listed } from "../../base/text.ts";
import { entriesOf, isRecord, textAt, valueAt } from "../../base/values.ts";
import type { JsonDocument } from "../../syntax/json.ts";
import { MANUAL_MODE, PERMISSION_MODES } from "../../tables/permission_modes.ts";
import { SETTINGS_KEYS, type SettingType } from "../../tables/settings_keys.ts";
import type { Flaw } from "../not_loaded.ts";

interface Shape {
  readonly name: string;
  holds(value: unknown): boolean;
  /** The value that a text plainly stands for. */
  fromText?(text: string): unknown;
}

const LIST: Shape = {
  name: "an array",
  holds: Array.isArray,
  fromText: (text) => /^[^,]+$/.test(text) ? [text] : undefined,
};
const NUMBER: Shape = {
  name: "a number",
  holds: (value) => typeof value === "number",
  fromText: (text) => /^[1-9]\d*$/.test(text) ? Number(text) : undefined,
};

const BOOLEAN: Shape = {
  name: "`true` or `false`",
  holds: (value) => typeof value === "boolean",
  fromText: (text) => /^(true|false)$/.test(text) ? text === "true" : undefined,
};
const OBJECT: Shape = { name: "an object", holds: isRecord };
const TEXT: Shape = { name: "a string", holds: (value) => typeof value === "string" };
const SWITCH: Shape = { ...BOOLEAN, holds: (value) => typeof value !== "string" };

const SHAPES: Readonly<Record<SettingType, Shape>> = {
  array: LIST,
  boolean: BOOLEAN,
  number: NUMBER,
  object: OBJECT,
  string: TEXT,
};
const TYPED = [...SETTINGS_KEYS].map(([key, type]) => [key.split("."), SHAPES[type]] as const);

/** The values for which every release ignores a whole settings file. */
export function* valueFlaws(json: JsonDocument): Generator<Flaw> {
  const switches = entriesOf(valueAt(json.value, "enabledPlugins")).map(([id]) =>
    [["enabledPlugins", id], SWITCH] as const
  );
  for (const [path, { name, holds, fromText }] of [...TYPED, ...switches]) {
    const value = valueAt(json.value, ...path);
    if (value === undefined || value === null || holds(value)) continue;
    const extent = json.valueExtent(path);
    const meant = typeof value === "string" ? JSON.stringify(fromText?.(value)) : undefined;
    yield {
      extent,
      reason: `${code(path.join("."))} is not ${name}`,
      help: `write ${meant ? code(meant) : name}`,
      fix: meant ? unsafeFix(replace(extent, meant)) : undefined,
    };
  }
  const mode = textAt(json.value, "permissions", "defaultMode");
  if (mode === undefined || [...PERMISSION_MODES, MANUAL_MODE, "delegate"].includes(mode)) return;
  const meant = nearest(mode, PERMISSION_MODES);
  yield {
    extent: json.valueExtent(["permissions", "defaultMode"]),
    reason: `${code(mode)} is not a permission mode`,
    help: meant ? `did you mean ${code(meant)}?` : `write one of ${listed(PERMISSION_MODES.map(code))}`,
  };
}

import { replace, unsafeFix } from "../../base/edit.ts";
import { nearest } from "../../base/nearest.ts";
import { code, listed } from "../../base/text.ts";
import { entriesOf, isRecord, textAt, valueAt } from "../../base/values.ts";
import type { JsonDocument } from "../../syntax/json.ts";
import type { Flaw } from "../not_loaded.ts";

interface Shape {
  readonly name: string;
  holds(value: unknown): boolean;
  /** The value that a text plainly stands for. */
  fromText?(text: string): unknown;
}

const LIST: Shape = {
  name: "a list",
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
const TEXT: Shape = { name: "text", holds: (value) => typeof value === "string" };
const SWITCH: Shape = { ...BOOLEAN, holds: (value) => typeof value !== "string" };

// Only keys that were seen to void a file: releases forgive a wrong type elsewhere, as under `env`.
const SHAPES: readonly (readonly [path: readonly string[], shape: Shape])[] = [
  [["alwaysThinkingEnabled"], BOOLEAN],
  [["cleanupPeriodDays"], NUMBER],
  [["enableAllProjectMcpServers"], BOOLEAN],
  [["enabledPlugins"], OBJECT],
  [["includeCoAuthoredBy"], BOOLEAN],
  [["model"], TEXT],
  [["statusLine"], OBJECT],
  [["permissions"], OBJECT],
  [["permissions", "additionalDirectories"], LIST],
  [["permissions", "allow"], LIST],
  [["permissions", "ask"], LIST],
  [["permissions", "deny"], LIST],
];

const MODES = ["default", "acceptEdits", "plan", "dontAsk", "auto", "bypassPermissions"];
const MODE_ALIASES = ["manual", "delegate"];

/** The values for which every release ignores a whole settings file. */
export function* valueFlaws(json: JsonDocument): Generator<Flaw> {
  const switches = entriesOf(valueAt(json.value, "enabledPlugins")).map(([id]) =>
    [["enabledPlugins", id], SWITCH] as const
  );
  for (const [path, { name, holds, fromText }] of [...SHAPES, ...switches]) {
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
  if (mode === undefined || MODES.includes(mode) || MODE_ALIASES.includes(mode)) return;
  const meant = nearest(mode, MODES);
  yield {
    extent: json.valueExtent(["permissions", "defaultMode"]),
    reason: `${code(mode)} is no permission mode`,
    help: meant ? `did you mean ${code(meant)}?` : `write one of ${listed(MODES.map(code))}`,
  };
}

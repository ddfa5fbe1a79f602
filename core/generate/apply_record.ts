import { UsageError } from "../base/errors.ts";
import { canonical } from "../base/same_data.ts";
import { isRecord, textAt } from "../base/values.ts";
import type { Entry } from "../source/entry.ts";
import { type JsonPath, parseJson } from "../syntax/json.ts";
import { editableText } from "./apply_places.ts";
import { jsonFile } from "./files.ts";

const RECORD_FORMAT = 1;

/** One value of a policy. The path of a list's item ends in -1. */
export interface Setting {
  /** The keys that lead to the value in a settings file. */
  readonly path: JsonPath;
  /** The value, or the one item of a list, as JSON. */
  readonly value: unknown;
}

/** Whether a setting is one item of a list. */
export function isItem({ path }: Pick<Setting, "path">): boolean {
  return path.at(-1) === -1;
}

/** A text that two settings share exactly when they are the same key, or the same item of a list. */
export function slotOf(setting: Setting): string {
  return canonical([setting.path, isItem(setting) ? setting.value : null]);
}

/** A setting for a message: its key, and for a list also the item. */
export function settingName({ path, value }: Setting): string {
  return isItem({ path }) ? `${path.slice(0, -1).join(".")} ${textAt(value) ?? JSON.stringify(value)}` : path.join(".");
}

/** A setting that is Muster's to change or take back, for the sake of a plugin. */
export interface Claim extends Setting {
  readonly plugin: string;
}

/** An object or list that Muster created or, with `blank`, one that held only that white space before. */
export interface Container {
  readonly path: JsonPath;
  readonly blank?: string;
}

/** A plugin in a record. */
export interface AppliedPlugin {
  readonly name: string;
  /** The version that was last applied. Muster 0.1.0 recorded none. */
  readonly version?: string;
  /** For a plugin inside the project, so that it is still known after a change of name. */
  readonly folder?: string;
}

/** What `apply` added to one scope. */
export interface AppliedRecord {
  /** By name. */
  readonly plugins: readonly AppliedPlugin[];
  readonly claims: readonly Claim[];
  readonly containers: readonly Container[];
  readonly created: readonly ("folder" | "settings" | "instructions")[];
  /** The text of a settings file that held only white space. */
  readonly blank?: string;
}

/** The record of a scope that nothing was applied to. */
const NO_RECORD: AppliedRecord = { plugins: [], claims: [], containers: [], created: [] };

/** The record in a file. Throws a `UsageError` when it is damaged or too new, since a guess could remove a person's rule. */
export function readRecord(file: Entry): AppliedRecord {
  const text = editableText(file);
  if (text === undefined) return NO_RECORD;
  const { value, fault } = parseJson(text);
  if (isRecord(value) && typeof value.format === "number" && value.format > RECORD_FORMAT) {
    throw new UsageError(`${file.path} has format ${value.format}, from a newer Muster. Upgrade Muster`);
  }
  if (isApplied(value)) return value;
  throw new UsageError(
    `${file.path} is damaged: it has ${fault?.what ?? "a structure that apply does not write"}. ` +
      "Restore it, or delete it. Without it, Muster treats every existing setting as yours",
  );
}

/** The record in a file, and an empty one if that cannot be read. */
export function tryReadRecord(file: Entry): AppliedRecord {
  const { value } = parseJson(file.text ?? "");
  return isApplied(value) ? value : NO_RECORD;
}

/** A record as its file, with one entry a line so that a review can follow it. */
export function recordText({ plugins, claims, containers, created, blank }: AppliedRecord): string {
  const lists = Object.entries({ plugins, claims, containers }).map(([key, items]) =>
    `  "${key}": [${items.map((item) => `\n    ${JSON.stringify(item)}`).join(",")}${items.length ? "\n  " : ""}]`
  );
  return jsonFile({ format: RECORD_FORMAT, created, blank }).replace(/\n}\n$/, () => `,\n${lists.join(",\n")}\n}\n`);
}

function isApplied(value: unknown): value is AppliedRecord {
  const all = (list: unknown, test: (item: Record<string, unknown>) => boolean): boolean =>
    Array.isArray(list) && list.every((item) => isRecord(item) && test(item));
  const isPath = (path: unknown): path is JsonPath =>
    Array.isArray(path) &&
    path.every((step, index) => typeof step === "string" || (step === -1 && index === path.length - 1));
  const isBlank = (text: unknown): boolean => text === undefined || (typeof text === "string" && text.trim() === "");
  return isRecord(value) && value.format === RECORD_FORMAT && Array.isArray(value.created) && isBlank(value.blank) &&
    all(value.plugins, ({ name, version = "" }) => typeof name === "string" && typeof version === "string") &&
    all(
      value.claims,
      ({ plugin, path, value }) => typeof plugin === "string" && isPath(path) && path.length > 0 && value !== undefined,
    ) &&
    all(
      value.containers,
      ({ path, blank }) => isPath(path) && isBlank(blank) && (path.length > 0 || blank !== undefined),
    );
}

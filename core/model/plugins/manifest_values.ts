import { code } from "../../base/text.ts";
import { isRecord } from "../../base/values.ts";
import type { JsonPath } from "../../syntax/json.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import {
  bareDependencyAccepted,
  dotAcceptedAsSkillsPath,
  objectDependencyAccepted,
  separatorInPluginNameRefused,
} from "../../tables/gates/manifest.ts";
import type { Release } from "../../tables/releases/release.ts";

/** A value of plugin.json that a release refuses. */
export interface BadValue {
  readonly path: JsonPath;
  readonly reason: string;
  /** A sentence without its full stop. */
  readonly advice: string;
  /** The gate from which the value works as it is. */
  readonly worksWith?: Gate<boolean>;
}

/** Finds what is wrong with one value. It names only forms that a release was seen to refuse; the rest pass. */
export type ValueCheck = (value: unknown, path: JsonPath, release: Release) => BadValue[];

function kindOf(value: unknown): string {
  if (value === null || typeof value === "boolean") return code(String(value));
  if (Array.isArray(value)) return "an array";
  return typeof value === "string" ? "a string" : typeof value === "number" ? "a number" : "an object";
}

/** How a message names the value at a path. */
export function label(path: JsonPath): string {
  if (path.length === 0) return "the manifest";
  return typeof path.at(-1) === "number" ? `an item of ${label(path.slice(0, -1))}` : code(path.join("."));
}

/** A value of another type than the one `expected`, or an absent one. */
export function wrongType(value: unknown, path: JsonPath, expected: string, example: string): BadValue[] {
  const reason = `${label(path)} is ${value === undefined ? "missing" : `${kindOf(value)}, not ${expected}`}`;
  return [{ path, reason, advice: `write ${expected}, such as \`${example}\`` }];
}

/** Any string. */
export function text(example: string): ValueCheck {
  return (value, path) => typeof value === "string" ? [] : wrongType(value, path, "a string", JSON.stringify(example));
}

/** `true` or `false`. */
export const flag: ValueCheck = (value, path) =>
  typeof value === "boolean" ? [] : wrongType(value, path, "a boolean", "false");

/** Any object. */
export function object(example: string): ValueCheck {
  return (value, path) => isRecord(value) ? [] : wrongType(value, path, "an object", example);
}

/** A list whose items pass `item`. */
export function list(example: string, item: ValueCheck = () => []): ValueCheck {
  return (value, path, release) =>
    Array.isArray(value)
      ? value.flatMap((each, index) => item(each, [...path, index], release))
      : wrongType(value, path, "an array", example);
}

export const entryName: ValueCheck = (value, path) => {
  if (typeof value !== "string") return wrongType(value, path, "a string", '"name": "my-plugin"');
  return value === "" ? badName("is empty") : value.includes(" ") ? badName("contains a space") : [];
};

function badName(fault: string): BadValue[] {
  return [{ path: ["name"], reason: `\`name\` ${fault}`, advice: "use a name such as `my-plugin`" }];
}

export const pluginName: ValueCheck = (value, path, release) => {
  const bad = entryName(value, path, release);
  if (bad.length > 0) return bad;
  const separator = /[:/\\@\s]/.exec(value as string)?.[0];
  if (!separator || !release.read(separatorInPluginNameRefused)) return [];
  return badName(`contains ${separator.trim() ? code(separator) : "whitespace"}`);
};

/** The keys of an author or an owner, each with an example. */
export const PERSON_KEYS: Readonly<Record<string, string>> = {
  name: "Platform team",
  email: "team@example.com",
  url: "https://example.com",
};

export const author: ValueCheck = (value, path, release) => {
  if (!isRecord(value)) return wrongType(value, path, "an object", '{ "name": "Platform team" }');
  if (value.name === "") {
    return [{ path: [...path, "name"], reason: "`author.name` is empty", advice: "name the author" }];
  }
  return Object.entries(PERSON_KEYS)
    .filter(([key]) => key === "name" || value[key] !== undefined)
    .flatMap(([key, example]) => text(example)(value[key], [...path, key], release));
};

export const url: ValueCheck = (value, path) => {
  if (typeof value !== "string") return wrongType(value, path, "a string", '"https://example.com"');
  if (URL.canParse(value)) return [];
  return [{ path, reason: `${label(path)} is not a URL`, advice: "start it with `https://` or remove the key" }];
};

/** What a key that points at a plugin's parts accepts. */
export interface PathRules {
  readonly example: string;
  /** The endings that a path may have. Any will do when there are none. */
  readonly endings?: readonly string[];
  /** Where an object may stand in place of a path: as the whole value, or as an item too. */
  readonly inline?: "whole" | "anywhere";
}

/** One path or a list of them. */
export function paths({ example, endings, inline }: PathRules): ValueCheck {
  const one: ValueCheck = (value, path) => {
    if (isRecord(value) && (inline === "anywhere" || inline === "whole" && path.length === 1)) return [];
    if (typeof value !== "string") return wrongType(value, path, "a path", JSON.stringify(example));
    const subject = `the path ${code(value)} in ${label(path.slice(0, 1))}`;
    if (endings && !endings.some((ending) => value.endsWith(ending))) {
      const advice = `name each file, such as ${code(example)}; a folder does not work`;
      return [{ path, reason: `${subject} does not end in ${code(endings[0])}`, advice }];
    }
    if (value.startsWith("./")) return [];
    const advice = `write it relative to the plugin's folder, such as ${code(example)}`;
    return [{ path, reason: `${subject} does not start with \`./\``, advice }];
  };
  return oneOrMany(one);
}

function oneOrMany(one: ValueCheck): ValueCheck {
  return (value, path, release) => (Array.isArray(value) ? list("[]", one) : one)(value, path, release);
}

const skillFolders = paths({ example: "./skills/" });

export const skillPaths: ValueCheck = oneOrMany((value, path, release) => {
  if (value !== ".") return skillFolders(value, path, release);
  if (release.read(dotAcceptedAsSkillsPath)) return [];
  return [{ path, reason: "a path in `skills` is `.`", advice: "write `./`", worksWith: dotAcceptedAsSkillsPath }];
});

const serverFiles = paths({ example: "./.mcp.json", endings: [".json", ".mcpb", ".dxt"], inline: "anywhere" });

// A bundle may be given by its address.
export const mcpServers: ValueCheck = oneOrMany((value, path, release) =>
  typeof value === "string" && URL.canParse(value) ? [] : serverFiles(value, path, release)
);

export const channel: ValueCheck = (value, path, release) =>
  isRecord(value)
    ? text("chat")(value.server, [...path, "server"], release)
    : wrongType(value, path, "an object", '{ "server": "chat" }');

export const dependency: ValueCheck = (value, path, release) => {
  const advice = "write it as `name@marketplace`";
  const unless = (gate: Gate<boolean>, reason: string) =>
    release.read(gate) ? [] : [{ path, reason, advice, worksWith: gate }];
  if (isRecord(value)) {
    if (typeof value.name !== "string") return [{ path, reason: "a dependency has no `name`", advice }];
    return unless(objectDependencyAccepted, `the dependency ${code(value.name)} is written as an object`);
  }
  if (typeof value !== "string") return wrongType(value, path, "a string", '"name@marketplace"');
  if (value.includes("@")) return [];
  return unless(bareDependencyAccepted, `the dependency ${code(value)} does not name a marketplace`);
};

import { nearest } from "../../base/nearest.ts";
import { code } from "../../base/text.ts";
import { entriesOf, isRecord, valueAt } from "../../base/values.ts";
import { restartKeysWork } from "../../tables/gates/lsp.ts";
import type { Release } from "../../tables/releases/release.ts";
import { type ConfigFlaw, launchFlaws, mistyped, notStrings, typeOf, type ValueType } from "../servers/config_flaws.ts";

const EXTENSIONS = "extensionToLanguage";
/** The types of the keys that take one value. */
export const LSP_TYPES: Readonly<Record<string, ValueType>> = {
  transport: "a string",
  workspaceFolder: "a string",
  startupTimeout: "a number",
  shutdownTimeout: "a number",
  maxRestarts: "a number",
  restartOnCrash: "a boolean",
  diagnostics: "a boolean",
};
/** The keys of a language server. */
export const LSP_KEYS: readonly string[] = [
  "command",
  "args",
  "env",
  EXTENSIONS,
  "initializationOptions",
  "settings",
  ...Object.keys(LSP_TYPES),
];

/** The file extensions that a language server handles. */
export function extensionsOf(config: unknown): string[] {
  return entriesOf(valueAt(config, EXTENSIONS)).map(([extension]) => extension.toLowerCase());
}

/** Why a release rejects the configuration of a language server. */
export function lspFlaws(config: unknown, _release: Release): ConfigFlaw[] {
  if (!isRecord(config)) {
    const advice = "remove it; every key here must be a server";
    return [{ path: [], reason: `it is ${typeOf(config)}, not an object`, advice, repair: "remove" }];
  }
  if (config.command === undefined && Object.values(config).some((inner) => valueAt(inner, "command") !== undefined)) {
    return [{ path: [], reason: "it holds servers, and is read as one", advice: "move the servers up one level" }];
  }
  const { command } = config;
  const unknown = Object.keys(config).filter((key) => !LSP_KEYS.includes(key)).map((key): ConfigFlaw => {
    const meant = nearest(key, LSP_KEYS.filter((known) => !(known in config)));
    return {
      path: [key],
      reason: `it has the unknown key ${code(key)}`,
      advice: meant ? `write ${code(meant)}` : `remove ${code(key)}`,
      repair: meant ? { key: meant } : "remove",
    };
  });
  return [
    ...launchFlaws(config),
    ...typeof command === "string" && /^[^/ ]+ /.test(command)
      ? [{ path: ["command"], reason: "`command` contains a space", advice: "move the arguments to `args`" }]
      : [],
    ...extensionFlaws(config),
    ...unknown,
    ...Object.entries(LSP_TYPES).flatMap(([key, type]) => mistyped(config, [key], type)),
  ];
}

/** Why a release skips a language server whose configuration it accepts. */
export function startFlaws(config: unknown, release: Release): ConfigFlaw[] {
  return ["restartOnCrash", "shutdownTimeout"]
    .filter((key) => valueAt(config, key) !== undefined && !release.read(restartKeysWork)).map(tooNew);
}

function tooNew(key: string): ConfigFlaw {
  return {
    path: [key],
    reason: `this release does not support ${code(key)}`,
    advice: `remove ${code(key)}`,
    worksWith: restartKeysWork,
    repair: "remove",
  };
}

function extensionFlaws(config: Record<string, unknown>): ConfigFlaw[] {
  const mistakes = notStrings(config, EXTENSIONS, "an object");
  const extensions = entriesOf(config[EXTENSIONS]).map(([extension]) => extension);
  if (mistakes.length === 0 && extensions.length === 0) {
    const advice = `add \`${EXTENSIONS}\`, such as \`{ ".go": "go" }\``;
    return [{ path: [EXTENSIONS], reason: "it names no file extension", advice }];
  }
  return [
    ...mistakes,
    ...extensions.filter((extension) => !extension.startsWith(".")).map((extension) => {
      const key = `.${extension.replace(/^\*?\.?/, "")}`;
      const reason = `the extension ${code(extension)} does not start with a dot`;
      return { path: [EXTENSIONS, extension], reason, advice: `write ${code(key)}`, repair: { key } };
    }),
  ];
}

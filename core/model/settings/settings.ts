import { valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import { type JsonDocument, parseJson } from "../../syntax/json.ts";
import type { Release } from "../../tables/releases/release.ts";
import { jsonOf } from "../parsed.ts";
import type { SessionOptions } from "../session/options.ts";
import { layerFlaws } from "./flaws.ts";

/** One source of settings. */
export interface SettingsLayer {
  readonly layer: "managed" | "flag" | "local" | "project" | "user";
  /** Absent when `--settings` holds the JSON itself. */
  readonly file?: Entry;
  readonly json: JsonDocument;
}

/** The settings that a release reads in a session, strongest first. */
export function settingsLayers(cwd: Entry, options: SessionOptions, release: Release): SettingsLayer[] {
  return writtenLayers(cwd, options).filter(({ layer, json }) =>
    !json.fault && layerFlaws(json, layer === "managed", release).length === 0
  );
}

/** The settings that a session is given, strongest first, whether or not a release reads them. */
export function writtenLayers(cwd: Entry, options: SessionOptions): SettingsLayer[] {
  const inFile = (layer: SettingsLayer["layer"], folder: string | undefined, path = "."): SettingsLayer[] => {
    const file = folder === undefined ? undefined : cwd.at(folder).at(path);
    const json = file && jsonOf(file);
    return json ? [{ layer, file, json }] : [];
  };
  const { managed, settings, home } = options;
  return [
    ...inFile("managed", managed, "managed-settings.json"),
    ...settings?.trimStart().startsWith("{")
      ? [{ layer: "flag", json: parseJson(settings) } as const]
      : inFile("flag", settings),
    ...inFile("local", ".claude", "settings.local.json"),
    ...inFile("project", ".claude", "settings.json"),
    ...inFile("user", home, ".claude/settings.json"),
  ];
}

/** The value that the strongest layer gives a key. */
export function setting(layers: readonly SettingsLayer[], ...path: string[]): unknown {
  return layers.map(({ json }) => valueAt(json.value, ...path)).find((value) => value !== undefined);
}

/** A variable in a session: from settings, else from the shell. */
export function variable(layers: readonly SettingsLayer[], options: SessionOptions, name: string): string | undefined {
  const value = setting(layers, "env", name) ?? options.env?.[name];
  return value === undefined || typeof value === "object" ? undefined : String(value);
}

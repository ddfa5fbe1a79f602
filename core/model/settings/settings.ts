import { scalarText, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { SessionOptions } from "../session/options.ts";
import { keptOf } from "./dropped.ts";
import { givenSettings, type SettingsLayer } from "./files.ts";
import { isIgnored } from "./flaws.ts";

export type { SettingsLayer };

/** The settings that a release reads in a session, strongest first. */
export function settingsLayers(cwd: Entry, options: SessionOptions, release: Release): SettingsLayer[] {
  return readSettings(givenSettings(cwd, options, release), release);
}

/** What a release reads of some settings: the files that it accepts, without the keys that it drops. */
export function readSettings<T extends SettingsLayer>(given: readonly T[], release: Release): T[] {
  return given.filter((settings) => !settings.json.fault && !isIgnored(settings, release)).map((settings) => {
    const json = keptOf(settings, release);
    return json === settings.json ? settings : { ...settings, json };
  });
}

/** The value that the strongest layer gives a key. */
export function setting(layers: readonly SettingsLayer[], ...path: string[]): unknown {
  return layers.map(({ json }) => valueAt(json.value, ...path)).find((value) => value !== undefined);
}

/** A variable in a session: from settings, else from the shell. */
export function variable(layers: readonly SettingsLayer[], options: SessionOptions, name: string): string | undefined {
  return scalarText(setting(layers, "env", name) ?? options.env?.[name]);
}

import type { Entry } from "../../source/entry.ts";
import { type JsonDocument, parseJson } from "../../syntax/json.ts";
import { type ConfigFolder, userFolder } from "../config_folder.ts";
import { jsonOf } from "../parsed.ts";
import type { SessionOptions } from "../session/options.ts";

/** One source of settings. */
export interface SettingsLayer {
  readonly layer: SettingsScope;
  /** Absent when `--settings` holds the JSON itself. */
  readonly file?: Entry;
  readonly json: JsonDocument;
}

/** A file in Claude Code's settings format that is meant to take effect. */
export interface SettingsFile extends SettingsLayer {
  readonly file: Entry;
  /** The project whose `.claude/` holds it. */
  readonly project?: Entry;
}

/** A settings file, as a list of one, or of none when there is no such file. */
export function settingsFile(layer: SettingsLayer["layer"], file: Entry, project?: Entry): SettingsFile[] {
  const json = jsonOf(file);
  return json ? [{ layer, file, json, project }] : [];
}

/** The settings files of one folder, strongest first. */
export function settingsFilesIn({ scope, folder, project }: ConfigFolder): SettingsFile[] {
  if (scope === "managed") return settingsFile(scope, folder.at("managed-settings.json"));
  return [
    ...scope === "project" ? settingsFile("local", folder.at("settings.local.json"), project) : [],
    ...settingsFile(scope, folder.at("settings.json"), project),
  ];
}

/** The settings that a session is given, strongest first, whether or not a release reads them. */
export function givenSettings(cwd: Entry, options: SessionOptions): SettingsLayer[] {
  const { managed, settings } = options;
  const user = userFolder(cwd, options);
  return [
    ...managed === undefined ? [] : settingsFilesIn({ scope: "managed", folder: cwd.at(managed) }),
    ...settings === undefined ? [] : flagSettings(cwd, settings),
    ...settingsFilesIn({ scope: "project", folder: cwd.at(".claude"), project: cwd }),
    ...user ? settingsFilesIn({ scope: "user", folder: user }) : [],
  ];
}

function flagSettings(cwd: Entry, argument: string): SettingsLayer[] {
  return argument.trimStart().startsWith("{")
    ? [{ layer: "flag", json: parseJson(argument) }]
    : settingsFile("flag", cwd.at(argument));
}

/** Whose settings a file has. `flag` is `--settings`. */
export type SettingsScope = "managed" | "flag" | "local" | "project" | "user";

import { compareText } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import { repositoryOf } from "../../source/repository.ts";
import { type JsonDocument, parseJson } from "../../syntax/json.ts";
import { localSettingsAtRepositoryRoot } from "../../tables/gates/settings.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { SettingsScope } from "../../tables/settings_keys.ts";
import { type ConfigFolder, userFolder } from "../config_folder.ts";
import { jsonOf } from "../parsed.ts";
import type { SessionOptions } from "../session/options.ts";

export type { SettingsScope };

/** The folder of further managed settings, beside `managed-settings.json`. */
export const DROP_IN_FOLDER = "managed-settings.d";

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
  if (scope === "managed") {
    const dropIns = folder.at(DROP_IN_FOLDER).children.filter(({ name }) => /^[^.].*\.json$/s.test(name));
    return [...dropIns.sort((a, b) => compareText(b.name, a.name)), folder.at("managed-settings.json")]
      .flatMap((file) => settingsFile(scope, file));
  }
  return [
    ...scope === "project" ? settingsFile("local", folder.at("settings.local.json"), project) : [],
    ...settingsFile(scope, folder.at("settings.json"), project),
  ];
}

/** The settings that a session is given, strongest first, whether or not a release reads them. */
export function givenSettings(cwd: Entry, options: SessionOptions, release: Release): SettingsLayer[] {
  const { managed, settings } = options;
  const user = userFolder(cwd, options);
  return [
    ...managed === undefined ? [] : settingsFilesIn({ scope: "managed", folder: cwd.at(managed) }),
    ...settings === undefined ? [] : flagSettings(cwd, settings),
    ...repositoryLocalSettings(cwd, options, release),
    ...settingsFilesIn({ scope: "project", folder: cwd.at(".claude"), project: cwd }),
    ...user ? settingsFilesIn({ scope: "user", folder: user }) : [],
  ];
}

function repositoryLocalSettings(cwd: Entry, { home }: SessionOptions, release: Release): SettingsFile[] {
  const checkout = repositoryOf(cwd);
  // A worktree's `.git` is a file that points into the main checkout's.
  const main = /^gitdir: (.+)\/\.git\/worktrees\//.exec(checkout?.at(".git").text ?? "")?.[1];
  const root = main === undefined ? checkout : checkout!.at(main);
  if (!root || root === cwd || (home !== undefined && root === cwd.at(home))) return [];
  return settingsFile("local", root.at(".claude/settings.local.json"), root)
    .filter(() => release.read(localSettingsAtRepositoryRoot));
}

function flagSettings(cwd: Entry, argument: string): SettingsLayer[] {
  return argument.trimStart().startsWith("{")
    ? [{ layer: "flag", json: parseJson(argument) }]
    : settingsFile("flag", cwd.at(argument));
}

import type { Entry } from "../../source/entry.ts";
import {
  addedFoldersGiveAgents,
  nearestFolderWins,
  readsParentFolders,
  stopsAtRepositoryRoot,
} from "../../tables/gates/scopes.ts";
import type { Release } from "../../tables/releases/release.ts";
import { type ConfigFolder, userFolder } from "../config_folder.ts";
import type { Scope } from "../scope.ts";
import type { SessionOptions } from "../session/options.ts";

/** Where a config folder keeps its agents. */
export function agentsFolderOf({ scope, folder }: ConfigFolder): Entry {
  return folder.at(scope === "managed" ? ".claude/agents" : "agents");
}

/** The `.claude/agents` folders that a session reads in one scope, strongest first. */
export function agentFolders(scope: Scope, cwd: Entry, options: SessionOptions, release: Release): Entry[] {
  const within = (...folders: (string | undefined)[]): Entry[] =>
    folders.flatMap((folder) => folder === undefined ? [] : [cwd.at(folder).at(".claude/agents")])
      .filter((folder) => folder.isFolder);
  switch (scope) {
    case "managed":
      return within(options.managed);
    case "project":
      return projectFolders("agents", cwd, options, release);
    case "added":
      return within(...options.addDirs ?? []).reverse().filter(() => release.read(addedFoldersGiveAgents));
    case "user":
      return [userFolder(cwd, options)?.at("agents") ?? []].flat().filter(({ isFolder }) => isFolder);
    default:
      return [];
  }
}

/** The folders `.claude/NAME` of the working folder and those above it that a release reads, strongest first. */
export function projectFolders(name: string, cwd: Entry, options: SessionOptions, release: Release): Entry[] {
  const home = options.home === undefined ? undefined : cwd.at(options.home);
  const found: Entry[] = [];
  let aboveRepository = false;
  for (const folder of cwd.upwards()) {
    if (folder === home) break;
    const held = folder.at(`.claude/${name}`);
    if (held.isFolder) {
      if (folder !== cwd && !release.read(readsParentFolders)) break;
      if (aboveRepository && release.read(stopsAtRepositoryRoot)) break;
      found.push(held);
    }
    aboveRepository ||= folder.at(".git").stat !== undefined;
  }
  return found.length < 2 || release.read(nearestFolderWins) ? found : found.reverse();
}

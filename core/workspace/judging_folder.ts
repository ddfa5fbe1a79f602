import { isWithin } from "../base/path.ts";
import { SPEC_FILE } from "../generate/spec/spec.ts";
import { hasInstructions } from "../model/instructions/folders.ts";
import { marketplaceIn } from "../model/marketplaces/marketplace.ts";
import { hasManifest } from "../model/plugins/plugin_folder.ts";
import { isEntered } from "../model/subfolders.ts";
import type { Entry } from "../source/entry.ts";
import { repositoryOf } from "../source/repository.ts";
import { gitIgnoredBelow, type GitOptions } from "./gitignore.ts";
import { isManagedFolder, isPluginRoot, isUserFolder, isUserFolderInDotfiles } from "./layouts.ts";

/** Options for {@link judgingFolder}. */
export interface JudgingOptions extends GitOptions {
  /** The person's home folder, which is too large to check for the sake of a file somewhere below it. */
  readonly home?: string;
}

/**
 * The folder to check in order to get a file's findings, or `undefined` when no plugin, marketplace, project or
 * configuration holds the file. The file need not exist.
 *
 * It is the outermost such folder in the file's repository, so that the findings are those of a `check` there. Nothing
 * bounds the search outside a repository, so there only a plugin, a marketplace or a `muster.yaml` widens a project.
 */
export function judgingFolder(file: Entry, options: JudgingOptions = {}): Entry | undefined {
  const repository = repositoryOf(file);
  const folders = foldersAbove(file, repository, options.home);
  const nearest = folders.findIndex(isMarked);
  if (nearest < 0) return folders.find((folder) => isKnownByLayout(folder, repository));
  return folders.slice(nearest + 1).reduce((inner, outer) => {
    const widens = repository
      ? isMarked(outer)
      : isPackage(outer) || isConfigured(outer) && !isPackage(inner) && !isConfigured(inner);
    return widens && finds(outer, inner, options) ? outer : inner;
  }, folders[nearest]);
}

/** Nearest first. */
function foldersAbove(file: Entry, repository: Entry | undefined, home: string | undefined): Entry[] {
  if (file.parent?.path === home) return /^(CLAUDE(\.local)?\.md|\.mcp\.json)$/.test(file.name) ? [file.parent!] : [];
  return [...file.upwards()].slice(1).filter(({ path }) =>
    (!repository || isWithin(repository.path, path)) &&
    !(home !== undefined && isWithin(home, file.path) && isWithin(path, home))
  );
}

function isMarked(folder: Entry): boolean {
  return isPackage(folder) || isConfigured(folder) || folder.name === ".claude" || hasInstructions(folder);
}

function isPackage(folder: Entry): boolean {
  return hasManifest(folder) || folder.at(".claude-plugin/marketplace.json").isFile || folder.at(SPEC_FILE).isFile;
}

/** A project, or user or managed configuration. */
function isConfigured(folder: Entry): boolean {
  if (isUserFolderInDotfiles(folder) || isManagedFolder(folder)) return true;
  return folder.name !== ".claude" && (folder.at(".claude").isFolder || folder.at(".mcp.json").isFile);
}

/** Deep in a repository, `docs/commands/` and another tool's `.cursor/skills/` have a plugin's layout too. */
function isKnownByLayout(folder: Entry, repository: Entry | undefined): boolean {
  if (!repository || folder === repository) return isPluginRoot(folder) || isUserFolder(folder);
  return !folder.name.startsWith(".") && ["agents", "skills", "hooks"].some((name) => folder.at(name).isFolder) &&
    isPluginRoot(folder);
}

/** Whether a check of `outer` comes upon `inner`. */
function finds(outer: Entry, inner: Entry, git: GitOptions): boolean {
  if (marketplaceIn(outer)?.entries.some(({ folder }) => folder === inner)) return true;
  return searchedBelow(outer, git)(inner);
}

/** Tests whether the search for plugins and projects goes from `root` into a folder below it. */
export function searchedBelow(root: Entry, git: GitOptions = {}): (folder: Entry) => boolean {
  const isGitIgnored = gitIgnoredBelow(root, git);
  return (folder) =>
    [...folder.upwards()].every((each) => isWithin(each.path, root.path) || isEntered(each) && !isGitIgnored(each));
}

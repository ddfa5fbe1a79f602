import { once } from "../../base/once.ts";
import { isWithin } from "../../base/path.ts";
import { TESTS_FILE } from "../../generate/spec/policy_tests.ts";
import { SPEC_FILE } from "../../generate/spec/spec.ts";
import { startedScripts } from "../../lint/rules/hooks/_hooks.ts";
import { foldersFrom } from "../../model/subfolders.ts";
import type { Entry } from "../../source/entry.ts";
import { newestOf, parseTarget } from "../../tables/releases/target.ts";
import { gitIgnoredBelow } from "../../workspace/gitignore.ts";
import { hookSites } from "../../workspace/hook_sites.ts";
import { ignoresOf } from "../../workspace/ignore.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { rolesIn } from "./context.ts";

const SCRIPT_OR_DATA = /\.(?:sh|bash|zsh|ps1|cmd|bat|py|rb|pl|lua|toml|[cm]?[jt]s|json|ya?ml|txt)$/;
/** It tells of the past, when the old names were right. */
const HISTORY = /^(?:changelog|changes|history)\b/i;
const MAX_BYTES = 1_000_000;

/**
 * The files that may name something: those that the loaders read, all Markdown, the scripts of hooks, and the scripts and
 * data in a plugin or a folder of configuration. A project's own code is left out.
 */
export const searchedFiles: (workspace: Workspace) => readonly Entry[] = once((workspace: Workspace) => {
  const { root, plugins, configFolders } = workspace;
  const [{ isIgnored }, isGitIgnored] = [ignoresOf(root), gitIgnoredBelow(root)];
  const homes = new Set([...plugins, ...configFolders].map(({ folder }) => folder));
  const found = [...foldersFrom(root, (folder) => isIgnored(folder) || isGitIgnored(folder))].flatMap((folder) => {
    const isAtHome = [...folder.upwards()].some((above) => homes.has(above));
    return folder.children.filter((file) => isWorthReading(file) && mayName(file, isAtHome) && !isIgnored(file));
  });
  const newest = newestOf(parseTarget("latest"));
  const scripts = hookSites(workspace).flatMap((site) => startedScripts(site, newest)).map(({ file }) => file);
  const loaded = [...rolesIn(workspace).keys()].map((path) => root.at(path));
  const named = [...scripts.filter(isWorthReading), ...loaded];
  return [...new Set([...found, ...named.filter(({ path, isFile }) => isFile && isWithin(root.path, path))])];
});

function isWorthReading({ stat }: Entry): boolean {
  return stat?.kind === "file" && !stat.link && stat.size <= MAX_BYTES;
}

function mayName(file: Entry, isAtHome: boolean): boolean {
  const { name } = file;
  if (name.endsWith(".md")) return !HISTORY.test(name);
  if (name === SPEC_FILE || name === TESTS_FILE) return true;
  return isAtHome && (SCRIPT_OR_DATA.test(name) || !name.includes(".") && file.text?.startsWith("#!") === true);
}

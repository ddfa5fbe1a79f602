import { once } from "../../base/once.ts";
import { isWithin } from "../../base/path.ts";
import { LOCK_FILE } from "../../generate/lock.ts";
import { TESTS_FILE } from "../../generate/spec/policy_tests.ts";
import { SPEC_FILE } from "../../generate/spec/spec.ts";
import { foldersFrom } from "../../model/subfolders.ts";
import type { Entry } from "../../source/entry.ts";
import { gitIgnoredBelow } from "../../workspace/gitignore.ts";
import { ignoresOf } from "../../workspace/ignore.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { rolesIn } from "./context.ts";

const SCRIPT_OR_DATA = /\.(?:sh|bash|ps1|py|rb|[cm]?[jt]s|json|ya?ml|txt)$/;
/** It tells of the past, when the old names were right. */
const HISTORY = /^(?:changelog|changes|history)\b/i;
const MAX_BYTES = 1_000_000;

/**
 * The files that may name something: those that the loaders read, all Markdown, and the scripts and data in a plugin or
 * a folder of configuration. A project's own code is left out.
 */
export const searchedFiles: (workspace: Workspace) => readonly Entry[] = once((workspace: Workspace) => {
  const { root, plugins, configFolders } = workspace;
  const [{ isIgnored }, isGitIgnored] = [ignoresOf(root), gitIgnoredBelow(root)];
  const homes = new Set([...plugins, ...configFolders].map(({ folder }) => folder));
  const found = [...foldersFrom(root, (folder) => isIgnored(folder) || isGitIgnored(folder))].flatMap((folder) => {
    const isAtHome = [...folder.upwards()].some((above) => homes.has(above));
    return folder.children.filter(({ name }) =>
      name.endsWith(".md") ? !HISTORY.test(name) : name === SPEC_FILE || name === TESTS_FILE ||
        isAtHome && name !== LOCK_FILE && SCRIPT_OR_DATA.test(name)
    ).filter((file) => file.isFile && !file.stat!.link && file.stat!.size <= MAX_BYTES && !isIgnored(file));
  });
  const loaded = [...rolesIn(workspace).keys()].filter((path) => isWithin(root.path, path)).map((path) =>
    root.at(path)
  );
  return [...new Set([...found, ...loaded.filter(({ isFile }) => isFile)])];
});

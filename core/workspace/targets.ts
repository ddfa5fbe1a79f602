import { once } from "../base/once.ts";
import type { Entry } from "../source/entry.ts";
import { parseTarget, type Target, type TargetOptions } from "../tables/releases/target.ts";
import { configFault, manifestTarget, statedTarget } from "./stated_target.ts";
import type { Workspace } from "./workspace.ts";

/** Which releases each file of a workspace is checked for. */
export interface Targets {
  /** Every release that some file is checked for. */
  readonly overall: Target;
  of(file: Entry): Target;
}

/**
 * With a given target, that for every file. Otherwise a file has the one stated in the nearest folder above it. With
 * none, it has those of the plugins that Muster generates in the tree, since they say what the team runs; else `latest`.
 */
export function targetsOf(workspace: Workspace, given: Target | undefined, options: TargetOptions = {}): Targets {
  if (given) return { overall: given, of: () => given };
  const { root, plugins, specFolders, configFolders, marketplaces } = workspace;
  const stated = once((folder: Entry) =>
    !folder.isFolder ? undefined : configFault(folder) ? manifestTarget(folder) : statedTarget(folder, options)
  );
  const fallback = union(specFolders.flatMap((folder) => stated(folder) ?? []), options);
  const of: (entry: Entry) => Target = once((entry: Entry) =>
    stated(entry) ?? (entry === root || !entry.parent ? fallback : of(entry.parent))
  );
  const folders = [...specFolders, ...[...configFolders, ...plugins, ...marketplaces].map(({ folder }) => folder)];
  return { overall: union([...folders, ...workspace.instructionFolders].map(of), options), of };
}

function union(targets: readonly Target[], options: TargetOptions): Target {
  const distinct = [...new Map(targets.map((target) => [target.query, target])).values()];
  if (distinct.length < 2) return distinct[0] ?? parseTarget("latest");
  const query = distinct.map(({ moving, from, query }) => moving ? `>=${from}` : query).join(" || ");
  return { ...parseTarget(query, options), notes: distinct.flatMap(({ notes }) => notes) };
}

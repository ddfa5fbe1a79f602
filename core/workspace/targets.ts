import { once } from "../base/once.ts";
import { isWithin } from "../base/path.ts";
import type { Entry } from "../source/entry.ts";
import { type Platform, platformsOfAll } from "../tables/releases/platforms.ts";
import { parseTarget, type Target, type TargetOptions, withSetting } from "../tables/releases/target.ts";
import { configFault, manifestTarget, statedPlatforms, statedTarget } from "./stated_target.ts";
import type { Workspace } from "./workspace.ts";

/** Which releases and platforms each file of a workspace is checked for. */
export interface Targets {
  /** Every release and platform that some file is checked for. */
  readonly overall: Target;
  of(file: Entry): Target;
}

type Platforms = Target["platforms"];

/** Releases and platforms are settled apart, so a given target still has the platforms that the files state. */
export function targetsOf(workspace: Workspace, given: Target | undefined, options: TargetOptions = {}): Targets {
  const { plugins, specFolders, configFolders, marketplaces, instructionFolders } = workspace;
  const { installed, headless } = options;
  const chosen = options.platforms ?? given?.platforms;
  const releasesOf = given ? () => given : statedReleases(workspace, { installed });
  const platformsOf = chosen ? () => chosen : platformsIn(workspace);
  // Files with the same releases and platforms share one target, and with it what is remembered about it.
  const variantsOf = once((target: Target) =>
    once((platforms: readonly Platform[]) => withSetting(target, { platforms, headless }))
  );
  const plain = once((target: Target) => withSetting(target, { headless }));
  const targetOf = (releases: Target, platforms: Platforms): Target =>
    platforms ? variantsOf(releases)(platforms) : plain(releases);
  const folders = [
    ...specFolders,
    ...[...configFolders, ...plugins, ...marketplaces].map(({ folder }) => folder),
    ...instructionFolders,
  ];
  return {
    overall: targetOf(
      given ?? union(folders.map(releasesOf), { installed }),
      chosen ?? platformsOfAll(folders.map(platformsOf)),
    ),
    of: (file) => targetOf(releasesOf(file), platformsOf(file)),
  };
}

/**
 * A file has the releases stated in the nearest folder above it. With none, it has those of the plugins that Muster
 * generates in the tree, since they say what the team runs; else `latest`.
 */
function statedReleases({ root, specFolders }: Workspace, options: TargetOptions): (entry: Entry) => Target {
  const stated = once((folder: Entry) =>
    !folder.isFolder ? undefined : configFault(folder) ? manifestTarget(folder) : statedTarget(folder, options)
  );
  const fallback = union(specFolders.flatMap((folder) => stated(folder) ?? []), options);
  const of: (entry: Entry) => Target = once((entry: Entry) =>
    stated(entry) ?? (entry === root || !entry.parent ? fallback : of(entry.parent))
  );
  return of;
}

/** As with releases, except that a plugin whose spec names no platforms does not take on those of the plugins beside it. */
function platformsIn({ root, specFolders }: Workspace): (entry: Entry) => Platforms {
  const above = (entry: Entry): Entry | undefined => entry === root ? undefined : entry.parent;
  const stated: (entry: Entry) => Platforms = once((entry: Entry) =>
    (entry.isFolder ? statedPlatforms(entry) : undefined) ?? (above(entry) && stated(above(entry)!))
  );
  const fallback = platformsOfAll(specFolders.map(stated));
  if (!fallback) return stated;
  return (entry) =>
    stated(entry) ?? (specFolders.some(({ path }) => isWithin(path, entry.path)) ? undefined : fallback);
}

/** Every release that one of the targets has, with no platforms. */
export function union(targets: readonly Target[], options: TargetOptions): Target {
  const distinct = [...new Map(targets.map((target) => [target.query, target])).values()];
  if (distinct.length === 0) return parseTarget("latest");
  const query = distinct.map(({ moving, from, query }) => moving ? `>=${from}` : query).join(" || ");
  const { platforms: _, ...releases } = distinct.length === 1 ? distinct[0] : parseTarget(query, options);
  return { ...releases, notes: distinct.flatMap(({ notes }) => notes) };
}

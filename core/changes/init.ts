import { UsageError } from "../base/errors.ts";
import { displayPath, isWithin, relative } from "../base/path.ts";
import { code, listed } from "../base/text.ts";
import { sharedMarketplaceName, withListing } from "../generate/derived/listing.ts";
import { MARKETPLACE_FILE } from "../generate/derived/manifests.ts";
import { coversWindows } from "../generate/derived/twins.ts";
import type { Files } from "../generate/files.ts";
import { LOCK_FILE } from "../generate/lock.ts";
import { scaffold, type ScaffoldOptions } from "../generate/scaffold.ts";
import { newNameFault } from "../generate/spec/name.ts";
import { type Spec, SPEC_FILE } from "../generate/spec/spec.ts";
import { workflowText } from "../generate/workflow.ts";
import { Entry } from "../source/entry.ts";
import { repositoryOf } from "../source/repository.ts";
import type { Source } from "../source/source.ts";
import { whyInvalidOnWindows } from "../syntax/windows_name.ts";
import { editsIn, type Planned, planOf, TEMPORARY_FILE } from "./plan.ts";

/** Where a new plugin goes. Paths are absolute. */
export interface InitPlace {
  readonly dir: string;
  /** The working folder, which counts as the repository's root before `git init`. */
  readonly cwd: string;
  /** Whether to list the plugin in the marketplace at the repository's root. */
  readonly marketplace?: boolean;
  /** The name of that marketplace, if it is new. */
  readonly marketplaceName?: string;
}

/** Options for {@link planInit}. */
export interface InitOptions extends InitPlace, Omit<ScaffoldOptions, "marketplace"> {
  /** The team's copy of Muster as `OWNER/REPO@REF`, for a GitHub workflow. */
  readonly workflow?: string;
}

/** A new plugin. */
export interface InitPlan extends Planned {
  readonly spec: Spec;
  /** The folder of the marketplace that offers it. */
  readonly root: string;
  readonly notes: readonly string[];
}

/** Plans a new plugin. The spec is written first and the lock last, by which an interrupted run is recognised. */
export function planInit(source: Source, options: InitOptions): InitPlan {
  const { folder, root, marketplace } = checkPlace(source, options);
  const { spec, files, notes } = scaffold({ ...options, marketplace });
  if (coversWindows(spec)) refuseOnWindows(folder, root, marketplace);
  const atRoot = {
    ...marketplace !== undefined && { [MARKETPLACE_FILE]: withListing(root, folder, spec) },
    ...options.workflow !== undefined && workflowFile(options.workflow, root, folder, spec),
  };
  refuseUnlessNew(folder, options.cwd, root === folder ? { ...files, ...atRoot } : files);
  const own = editsIn(folder, files);
  return { plan: planOf(own.toSpliced(-1, 0, ...editsIn(root, atRoot))), spec, root: root.path, notes };
}

/** The plugin's folder, its marketplace's folder and that marketplace's name. Throws if no plugin can go there. */
export function checkPlace(source: Source, place: InitPlace): { folder: Entry; root: Entry; marketplace?: string } {
  const folder = Entry.open(source, place.dir);
  refuseUnlessNew(folder, place.cwd);
  if (!place.marketplace) return { folder, root: folder };
  const root = repositoryOf(folder) ?? folder.at(place.cwd);
  if (root === folder || !isWithin(root.path, folder.path)) {
    throw new UsageError(
      "--marketplace needs a folder below a repository's root, such as tools/kit. " +
        "Without it, the folder is its own marketplace.",
    );
  }
  return { folder, root, marketplace: sharedMarketplaceName(root, place.marketplaceName) };
}

/** Refuses a new marketplace's name, or a new folder of a repository, that cannot exist on Windows. */
function refuseOnWindows(folder: Entry, root: Entry, marketplace?: string): void {
  const fault = marketplace !== undefined && !root.at(MARKETPLACE_FILE).stat && newNameFault(marketplace, ["windows"]);
  if (fault) throw new UsageError(`for the marketplace, ${fault}`);
  const top = repositoryOf(folder) ?? root;
  for (const { name } of [...folder.upwards()].filter((one) => one !== top && isWithin(top.path, one.path))) {
    const reason = whyInvalidOnWindows(name);
    if (reason) throw new UsageError(`the folder ${code(name)} cannot be checked out on Windows: ${reason}`);
  }
}

function workflowFile(action: string, root: Entry, folder: Entry, { name }: Spec): Files {
  const file = `.github/workflows/muster-${name}.yml`;
  const text = workflowText({ action, dir: relative(root.path, folder.path) || "." });
  if (!root.at(file).stat || root.at(file).text === text) return { [file]: text };
  throw new UsageError(`${root.at(file).path} exists already; nothing was written`);
}

/**
 * Refuses a folder that contains anything but the files of an interrupted `init`. Once the `planned` files are known,
 * each file there must be one of them, unchanged.
 */
function refuseUnlessNew(folder: Entry, cwd: string, planned?: Files): void {
  const shown = displayPath(cwd, folder.path);
  if (folder.stat && !folder.isFolder) throw new UsageError(`${shown} is not a folder`);
  const found = contentsOf(folder).map(({ name }) => name);
  if (found.length === 0) return;
  const isPlanned = (entry: Entry): boolean =>
    entry.isFolder && !entry.stat?.link
      ? contentsOf(entry).every(isPlanned)
      : entry.text !== undefined && entry.text === planned?.[relative(folder.path, entry.path)];
  const unfinished = found.includes(SPEC_FILE) && !found.includes(LOCK_FILE);
  if (unfinished && (!planned || contentsOf(folder).every(isPlanned))) return;
  const names = found.length > 4 ? [...found.slice(0, 3), `${found.length - 3} more`] : found;
  const advice = found.includes(".claude-plugin") && !found.includes(SPEC_FILE) || found.includes(".claude")
    ? ", or take this one over with `muster adopt`"
    : "";
  throw new UsageError(
    `${shown} already contains ${listed(names)}; nothing was written. Name a new or empty folder${advice}.`,
  );
}

function contentsOf(folder: Entry): Entry[] {
  return folder.children.filter(({ name }) => name !== ".git" && !TEMPORARY_FILE.test(name));
}

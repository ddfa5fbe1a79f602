import { UsageError } from "../../base/errors.ts";
import { nearest } from "../../base/nearest.ts";
import { isWithin } from "../../base/path.ts";
import { code } from "../../base/text.ts";
import { MARKETPLACE_FILE } from "../../generate/derived/manifests.ts";
import { type MarketplaceEntry, marketplaceIn } from "../../model/marketplaces/marketplace.ts";
import { Entry } from "../../source/entry.ts";
import { realPath } from "../../source/real_path.ts";
import type { Source } from "../../source/source.ts";
import type { Planned } from "../plan.ts";
import { snapshot } from "../sources.ts";
import { type Adoption, type AdoptOptions, planAdoption } from "./adopt.ts";
import { refusal } from "./own_json.ts";

/** Options for {@link planMarketplaceAdoption}. `dir` is the folder that has `.claude-plugin/marketplace.json`. */
export interface MarketplaceAdoptOptions extends Pick<AdoptOptions, "dir" | "target" | "platforms" | "guard"> {
  /** The names of the entries to adopt. Default: all. */
  readonly only?: readonly string[];
}

/** What adopting a marketplace does to one of its plugins. */
export interface ListedAdoption extends Planned {
  /** The name in its marketplace entry. */
  readonly name: string;
  /** An absolute path. Absent when its source is no path. */
  readonly folder?: string;
  /** `unchanged`: it is adopted already. `skipped`: its files are elsewhere, or an earlier entry has the same folder. */
  readonly status: "adopted" | "unchanged" | "refused" | "skipped";
  /** Why it is refused, with what to change, or why it is skipped. */
  readonly reason?: string;
  /** The `target` of its spec. */
  readonly target?: string;
  /** What to tell the user, a sentence each. */
  readonly notes: readonly string[];
}

/** What adopting a marketplace does. The plugins' plans are independent, and `plan` is all of them. */
export interface MarketplaceAdoption extends Planned {
  /** One for each entry, in the marketplace's order. */
  readonly plugins: readonly ListedAdoption[];
}

/** An entry of a marketplace. It has a `status` when its source alone decides that. */
type ListedPlugin = Pick<ListedAdoption, "name" | "folder" | "reason"> & { readonly status?: "refused" | "skipped" };

/**
 * Plans to adopt each plugin in a marketplace's folder.
 *
 * @throws {UsageError} when there is no marketplace that can be read. A plugin's own refusal is in its result.
 */
export function planMarketplaceAdoption(source: Source, options: MarketplaceAdoptOptions = {}): MarketplaceAdoption {
  const fixed = snapshot(source);
  const plugins = listedPlugins(Entry.open(fixed, options.dir), options.only)
    .map((plugin) => adoptListed(fixed, plugin, options));
  return { plugins, plan: { files: plugins.flatMap(({ plan }) => plan.files) } };
}

/** Whether a folder has a marketplace that offers a plugin from some other folder. */
export function listsOtherFolders(root: Entry): boolean {
  return marketplaceIn(root)?.entries.some(({ folder, isAtRoot }) => folder && !isAtRoot) ?? false;
}

/** The entries of the marketplace in a folder, or those with one of these names. */
export function listedPlugins(root: Entry, only?: readonly string[]): ListedPlugin[] {
  const marketplace = marketplaceIn(root);
  if (!marketplace) throw new UsageError(`${root.path} has no ${MARKETPLACE_FILE}`);
  const { file, json: { fault }, entries } = marketplace;
  if (fault) throw refusal(file, fault.extent.start, `it has ${fault.what}; make it strict JSON first`);
  const names = entries.flatMap(({ name }) => name ?? []);
  const unknown = only?.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const meant = nearest(unknown, names);
    throw new UsageError(`${file.path} does not list ${code(unknown)}${meant ? `; did you mean ${code(meant)}?` : ""}`);
  }
  const firstNames = new Map<string, string>();
  return entries.filter(({ name = "" }) => only?.includes(name) ?? true).map((entry): ListedPlugin => {
    const { name = `plugins[${entry.index}]`, folder } = entry;
    if (!folder) return { name, status: "skipped", reason: "its source is not a path; adopt it in its own repository" };
    const listed = { name, folder: folder.path };
    const fault = sourceFault(root, folder, entry);
    if (fault) return { ...listed, status: "refused", reason: fault };
    const first = firstNames.get(realPath(folder));
    if (first) return { ...listed, status: "skipped", reason: `the earlier entry ${code(first)} has the same folder` };
    firstNames.set(realPath(folder), name);
    return listed;
  });
}

/** Plans to adopt one of a marketplace's plugins. A refusal is a result, so that the others can go on. */
export function adoptListed(source: Source, plugin: ListedPlugin, options: MarketplaceAdoptOptions): ListedAdoption {
  const nothing = { ...plugin, notes: [], plan: { files: [] } };
  if (plugin.status) return { ...nothing, status: plugin.status };
  try {
    return { ...asListed(planAdoption(source, { ...options, dir: plugin.folder })), name: plugin.name };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { ...nothing, status: "refused", reason: error.message };
  }
}

/** One adoption in the form that those of a marketplace have. */
export function asListed({ spec: { name, target }, folder, notes, plan }: Adoption & Planned): ListedAdoption {
  return { name, folder, status: plan.files.length > 0 ? "adopted" : "unchanged", target, notes, plan };
}

function sourceFault(root: Entry, folder: Entry, { file, json, path }: MarketplaceEntry): string | undefined {
  const problem = !folder.isFolder
    ? "this `source` names no folder; correct it, or remove the entry"
    : !isWithin(realPath(root), realPath(folder)) &&
      `this \`source\` leads outside the marketplace's folder; run muster adopt in ${realPath(folder)}`;
  return problem ? refusal(file, json.valueExtent([...path, "source"]).start, problem).message : undefined;
}

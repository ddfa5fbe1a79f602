import { UsageError } from "../base/errors.ts";
import { valueAt } from "../base/values.ts";
import type { Files } from "../generate/files.ts";
import { removeFromSpec, setInSpec } from "../generate/spec/edit.ts";
import { SPEC_FILE } from "../generate/spec/spec.ts";
import { check } from "../lint/check.ts";
import type { Report } from "../lint/finding.ts";
import { marketplaceIn } from "../model/marketplaces/marketplace.ts";
import { Entry } from "../source/entry.ts";
import type { Source } from "../source/source.ts";
import { parseJson } from "../syntax/json.ts";
import { replaceInJson } from "../syntax/json_edit.ts";
import { type Planned, planOf } from "./plan.ts";
import { asStored, entriesFor, marketplacesAbove } from "./release_version.ts";
import { snapshot, withFiles } from "./sources.ts";
import { planChange, requiredSpec, type SyncPlan } from "./sync/sync.ts";

/** Options for {@link planRelease}. */
export interface ReleaseOptions {
  /** The plugin's folder. Default: `/`. */
  readonly dir?: string;
  /** The highest folder whose marketplace is kept in step. Default: `/`. */
  readonly top?: string;
}

/** What giving a plugin a version changes. */
export interface ReleasePlan {
  /** The derived files. */
  readonly sync: SyncPlan;
  /**
   * The marketplaces that state the version and then the spec, by absolute path. Write them after `sync`: while the
   * spec has the old version, a second run arrives at the same new one.
   */
  readonly stated: Files;
  /** What `check` says about the plugin as it would be. */
  readonly report: Report;
}

/**
 * Plans a plugin's move to a version. Nothing is written.
 *
 * ```ts
 * import { match } from "node:assert";
 * import { memorySource, scaffold } from "../../mod.ts";
 *
 * const { sync } = planRelease(memorySource(scaffold().files), "0.2.0");
 * match(sync.plugins[0].files[".claude-plugin/plugin.json"], /"version": "0.2.0"/);
 * ```
 */
export function planRelease(
  source: Source,
  version: string,
  { dir: typed = "/", top = "/" }: ReleaseOptions = {},
): ReleasePlan & Planned {
  const fixed = snapshot(source);
  const folder = asStored(Entry.open(fixed, typed));
  const dir = folder.path;
  requiredSpec(folder);
  const specFile = folder.at(SPEC_FILE);
  const specText = withVersion(specFile, specFile.text!, folder, version);
  const { plugins: [{ plan: synced, ...plugin }], blocked } = planChange(fixed, { [SPEC_FILE]: specText }, { dir });
  const { [SPEC_FILE]: _, ...derived } = plugin.files;
  const isDerived = (file: Entry): boolean => synced.files.some(({ path, after }) => path === file.path && after);
  const stated = marketplacesAbove(folder, asStored(folder.at(top)).path)
    .filter(({ file }) => !isDerived(file) && versionedListings(file, file.text!, folder).length > 0)
    .map(({ file }) => ({ file, text: withVersion(file, file.text!, folder, version) }))
    .concat({ file: specFile, text: specText });
  const statedFiles = Object.fromEntries(stated.map(({ file, text }) => [file.path, text]));
  return {
    plan: { files: [...synced.files.filter(({ path }) => path !== specFile.path), ...planOf(stated).files] },
    sync: { plugins: [{ ...plugin, files: derived }], blocked },
    stated: statedFiles,
    report: check(withFiles(fixed, dir, { ...derived, ...statedFiles }), { dir }),
  };
}

/** Some text of a plugin's spec, or of a marketplace that lists it, with the plugin's version set. */
export function withVersion(file: Entry, text: string, plugin: Entry, version: string): string {
  if (text.includes("\uFFFD")) throw new UsageError(`${file.path} is not UTF-8, so an edit would damage it`);
  // `manifest.version` would hide the new one.
  if (file.name === SPEC_FILE) return removeFromSpec(setInSpec(text, ["version"], version), ["manifest"], "version");
  return versionedListings(file, text, plugin)
    .reduce((edited, index) => replaceInJson(edited, ["plugins", index, "version"], version), text);
}

function versionedListings(file: Entry, text: string, plugin: Entry): number[] {
  const { value } = parseJson(text);
  return entriesFor(marketplaceIn(file.at("../.."))!, plugin)
    .filter(({ index }) => valueAt(value, "plugins", index, "version") !== undefined)
    .map(({ index }) => index);
}

import { UsageError } from "../../base/errors.ts";
import type { Files } from "../../generate/files.ts";
import { LOCK_FILE } from "../../generate/lock.ts";
import { type Spec, SPEC_FILE } from "../../generate/spec/spec.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import { leadsOutside, placeFault } from "../../workspace/confine.ts";
import { type Drift, driftOf, isRecorded } from "../../workspace/drift.ts";
import { type Advice, adviceFor } from "../../workspace/drift_advice.ts";
import type { GitOptions } from "../../workspace/gitignore.ts";
import { ignoresOf } from "../../workspace/ignore.ts";
import { configIn, specIn } from "../../workspace/stated_target.ts";
import { discover } from "../../workspace/workspace.ts";
import { editsIn, type Planned, planOf } from "../plan.ts";
import { snapshot, withFiles } from "../sources.ts";
import { difference } from "./difference.ts";

/** Options for {@link planSync}. */
export interface SyncOptions extends GitOptions {
  /** An absolute path in the source. Default: `/`. */
  readonly dir?: string;
  /** Whether hand edits may be overwritten. Default: false. */
  readonly force?: boolean;
}

/** A file that holds something which a sync would lose. */
export interface HandEdit {
  /** Relative to the plugin's folder. */
  readonly path: string;
  /** `unrecorded`: the lock does not list it, so it may be someone's own file. */
  readonly kind: "edited" | "unrecorded";
  /** The lines of a unified diff, from what the spec gives to what the file holds. */
  readonly difference: readonly string[];
  /** Where each change belongs, so that the next sync keeps it. */
  readonly advice: readonly Advice[];
}

/** What a sync does to one plugin. */
export interface PluginSync {
  /** An absolute path. */
  readonly folder: string;
  /** The plugin's `muster.yaml`, as the plan leaves it. */
  readonly spec: Spec;
  /** Every file as it should be, in the order of writing: the lock is last. */
  readonly files: Files;
  /** Files that are no longer derived. They go before the lock is written. */
  readonly remove: readonly string[];
  /** The derived files whose content Muster did not write. */
  readonly handEdits: readonly HandEdit[];
  /** Set when another version of Muster wrote the lock. A newer one's files must not be rewritten. */
  readonly otherMuster?: { readonly version: string; readonly newer: boolean };
  /** What the spec asks for and some release of the target cannot give. */
  readonly notes: readonly string[];
  /** What is odd about the lock, or about files that it lists. */
  readonly lockNotes: readonly string[];
}

/** What a sync does. */
export interface SyncPlan {
  /** One entry for each folder with a `muster.yaml`. */
  readonly plugins: readonly PluginSync[];
  /** Whether hand edits stand in the way, so that nothing may be written. */
  readonly blocked: boolean;
}

/** A sync with its file changes, in all and for each plugin. They must not be made while it is `blocked`. */
export interface PlannedSync extends SyncPlan, Planned {
  /** What it does to each plugin. */
  readonly plugins: readonly (PluginSync & Planned)[];
}

/**
 * What brings the derived files of every plugin at or below a folder up to date.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 * import { memorySource, scaffold } from "../../../mod.ts";
 *
 * const { files } = scaffold();
 * const edited = { ...files, "settings/project.json": files["settings/project.json"].replace(".env", "keys") };
 * const [{ handEdits }] = planSync(memorySource(edited)).plugins;
 * deepStrictEqual(handEdits[0].advice[0].key, "deny");
 * ```
 *
 * @throws {UsageError} when there is no spec, a spec has a mistake, or a file cannot go where it belongs.
 */
export function planSync(source: Source, { dir = "/", force = false, ...git }: SyncOptions = {}): PlannedSync {
  const root = Entry.open(source, dir);
  const { specFolders, invalidSpecFolders } = discover(root, ignoresOf(root).isIgnored, git);
  invalidSpecFolders.forEach(configIn);
  if (specFolders.length === 0) throw noPluginIn(root);
  return syncOf(specFolders.map((folder) => pluginSync(folder, folder, {})), force);
}

/**
 * What writes some of a plugin's own files, its spec perhaps among them, and then syncs that one plugin.
 *
 * @param files By path relative to `dir`, which is the plugin's folder.
 * @throws {UsageError} as {@link planSync} does.
 */
export function planChange(source: Source, files: Files, { dir = "/", force = false }: SyncOptions = {}): PlannedSync {
  const fixed = snapshot(source);
  return syncOf([pluginSync(Entry.open(fixed, dir), Entry.open(withFiles(fixed, dir, files), dir), files)], force);
}

/** The spec of the plugin in a folder, which must have one. */
export function requiredSpec(folder: Entry): Spec {
  const spec = specIn(folder);
  if (!spec) throw noPluginIn(folder);
  return spec;
}

function noPluginIn(folder: Entry): UsageError {
  const known = [...folder.upwards()].find(specIn) ?? discover(folder).specFolders[0];
  const advice = known
    ? `did you mean ${known.path}?`
    : "`muster init` creates one, and `muster adopt` adds one to an existing plugin";
  return new UsageError(`${folder.path} has no ${SPEC_FILE} that describes a plugin; ${advice}`);
}

function syncOf(plugins: PlannedSync["plugins"], force: boolean): PlannedSync {
  const blocked = !force && plugins.some(({ handEdits }) => handEdits.length > 0);
  return { plugins, blocked, plan: { files: plugins.flatMap(({ plan }) => plan.files) } };
}

function pluginSync(before: Entry, folder: Entry, own: Files): PluginSync & Planned {
  const spec = requiredSpec(folder);
  const drift = driftOf(folder, spec);
  const files = { ...own, ...drift.derived.files };
  for (const path of Object.keys(files)) {
    // The lock is replaced whatever it holds, so no hand edit would protect what a link leads to.
    const isForeignLock = path === LOCK_FILE && leadsOutside(before, before.at(path));
    const fault = isForeignLock ? "it is a link that leads outside the plugin's folder" : placeFault(before, path);
    if (fault) throw new UsageError(`cannot write ${path} in ${folder.path}: ${fault}`);
  }
  // An agent that goes unseen would drop out of the deny rules.
  for (const [{ path }, reason] of folder.unreadable) {
    if (`${path}/`.startsWith(`${folder.at("agents").path}/`)) throw new UsageError(`cannot read ${path}: ${reason}`);
  }
  const removals = drift.stale.map((path) => ({ file: before.at(path), text: undefined }));
  return {
    // The lock stays last, so that the next run can finish an interrupted one.
    plan: planOf(editsIn(before, files).toSpliced(-1, 0, ...removals)),
    folder: folder.path,
    spec,
    files,
    remove: drift.stale,
    handEdits: handEditsIn(folder, drift),
    otherMuster: drift.lock?.other,
    notes: drift.derived.notes,
    lockNotes: lockNotes(folder, drift),
  };
}

function handEditsIn(folder: Entry, { states, derived, lock }: Drift): HandEdit[] {
  return [...states].flatMap(([path, kind]) => {
    if (kind !== "edited" && kind !== "unrecorded") return [];
    const [wanted, found] = [derived.files[path], folder.at(path).text!];
    const advice = adviceFor(path, wanted, found);
    if (kind === "edited" && !isRecorded(lock, path, wanted)) {
      advice.push({ text: "muster.yaml or the agents changed too, so only part of this difference is the edit" });
    }
    return [{ path, kind, difference: difference(wanted, found), advice }];
  });
}

function lockNotes(folder: Entry, { lock, released }: Drift): string[] {
  if (!lock && folder.at(LOCK_FILE).stat) return [`${LOCK_FILE} is damaged, so what it recorded is not used.`];
  return released.map((path) => `${path} is no longer derived. It was edited by hand, so it stays and is now yours.`);
}

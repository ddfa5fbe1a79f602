// What a `muster.yaml` among the page's files stands for. Claude Code reads only the files that come from it.
import { overlay, type Plan, planApply, planSync, type Source, UsageError } from "../../mod.ts";
import { FOLDERS, inPage, inTree, type PastedFile, treeOf } from "./files.ts";
import { kindOf, pluginFolderOf } from "./kinds.ts";

/** A file that `muster sync` would write, and the path of its `muster.yaml`. */
export interface DerivedFile extends PastedFile {
  readonly spec: string;
}

/** Those that describe a plugin. One without a name only configures `check`. */
const specsIn = (files: readonly PastedFile[]): PastedFile[] =>
  files.filter(({ path, text }) => kindOf(path).format === "spec" && /^\W*name\W*:|[{,]\s*"name"/m.test(text));

const folderOf = ({ path }: PastedFile): string => inTree(pluginFolderOf(path)!).slice(0, -1);

const written = ({ plan }: { plan: Plan }): (readonly [string, string])[] =>
  plan.files.flatMap(({ path, after }) => after === null ? [] : [[path, after] as const]);

/** The derived files that the page does not have, and for each `muster.yaml` that gives none, the reason. */
export function derive(
  files: readonly PastedFile[],
  tree: Source,
): { derived: DerivedFile[]; faults: Map<string, string> } {
  const faults = new Map<string, string>();
  const derived = specsIn(files).flatMap((spec) => {
    try {
      return written(planSync(tree, { dir: folderOf(spec), force: true }))
        .map(([path, text]) => ({ path: inPage(path), text, spec: spec.path }));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      faults.set(spec.path, error.message);
      return [];
    }
  });
  return { derived: derived.filter(({ path }) => !files.some((file) => file.path === path)), faults };
}

/** The files as they would be after `muster sync` and `muster apply`. */
export function withPolicy(files: readonly PastedFile[]): Source {
  const after = (source: Source, change: { plan: Plan }): Source => overlay(source, new Map(written(change)));
  return specsIn(files).map(folderOf).reduce((source, plugin) => {
    const synced = after(source, planSync(source, { dir: plugin, force: true }));
    return after(synced, planApply(synced, { plugin, project: FOLDERS.cwd }));
  }, treeOf(files));
}

import { canonical } from "../../base/same_data.ts";
import type { Places } from "../../generate/apply_places.ts";
import { type AppliedRecord, recordText } from "../../generate/apply_record.ts";
import { type FileEdit, type Plan, planOf, statusOf } from "../plan.ts";

/** One change on disk. A folder goes only if it is empty by then. */
export type ApplyStep =
  | { readonly action: "write"; readonly path: string; readonly text: string }
  | { readonly action: "remove" | "remove-folder"; readonly path: string };

/** A plan as the steps that change something. */
export function stepsOf({ files, emptyFolders = [] }: Plan): ApplyStep[] {
  return [
    ...files.filter((change) => statusOf(change) !== "unchanged").map(({ path, after }): ApplyStep =>
      after === null ? { action: "remove", path } : { action: "write", path, text: after }
    ),
    ...emptyFolders.map((path): ApplyStep => ({ action: "remove-folder", path })),
  ];
}

/**
 * Orders the writes so that a run may end after any of them. The record first claims both the old and the new, then the
 * files change, and only then does the record drop the old: nothing of Muster's is ever in a file unrecorded.
 */
export function orderedPlan(
  places: Places,
  before: AppliedRecord,
  after: AppliedRecord,
  edits: readonly FileEdit[],
): Plan {
  const { record, gitignore, folder } = places;
  if (after.plugins.length === 0) {
    const removals = [record, ...gitignore ? [gitignore] : []].map((file) => ({ file, text: undefined }));
    const folders = [gitignore?.parent?.stat && gitignore.parent, before.created.includes("folder") && folder];
    return { ...planOf([...edits, ...removals]), emptyFolders: folders.flatMap((each) => each ? [each.path] : []) };
  }
  // A record that says the same keeps the layout that a formatter gave it.
  const store = (next: AppliedRecord): FileEdit => ({
    file: record,
    text: record.isFile && recordText(next) === recordText(before) ? record.text : recordText(next),
  });
  return planOf([
    ...gitignore ? [{ file: gitignore, text: gitignore.text ?? "*\n" }] : [],
    ...edits.some(({ file, text }) => text !== file.text) ? [store(union(before, after))] : [],
    ...edits,
    store(after),
  ]);
}

function union(before: AppliedRecord, after: AppliedRecord): AppliedRecord {
  const both = <T>(old: readonly T[], next: readonly T[]): T[] => {
    const known = new Set(next.map(canonical));
    return [...next, ...old.filter((item) => !known.has(canonical(item)))];
  };
  return {
    // A plugin keeps its old version until its settings are written.
    plugins: [
      ...before.plugins,
      ...after.plugins.filter((next) => !before.plugins.some((old) => old.name === next.name)),
    ],
    claims: both(before.claims, after.claims),
    containers: both(before.containers, after.containers),
    created: both(before.created, after.created),
    blank: after.blank ?? before.blank,
  };
}

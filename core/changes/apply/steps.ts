import { sameData } from "../../base/same_data.ts";
import type { Places } from "../../generate/apply_places.ts";
import { type AppliedRecord, recordText } from "../../generate/apply_record.ts";
import type { Entry } from "../../source/entry.ts";

/** One change on disk. A folder goes only if it is empty by then. */
export type ApplyStep =
  | { readonly action: "write"; readonly path: string; readonly text: string }
  | { readonly action: "remove" | "remove-folder"; readonly path: string };

/** A file, and the text that it is to have. `undefined` removes it. */
export interface FileEdit {
  readonly file: Entry;
  readonly text: string | undefined;
}

/**
 * Orders the writes so that a run may end after any of them. The record first claims both the old and the new, then the
 * files change, and only then does the record let go of the old: nothing of Muster's is ever in a file unrecorded.
 */
export function orderSteps(
  places: Places,
  before: AppliedRecord,
  after: AppliedRecord,
  edits: readonly FileEdit[],
): ApplyStep[] {
  const { record, gitignore, folder } = places;
  const changes = edits.filter(({ file, text }) => text !== file.text).map(({ file, text }): ApplyStep =>
    text === undefined ? { action: "remove", path: file.path } : { action: "write", path: file.path, text }
  );
  const steps: ApplyStep[] = [];
  let stored = record.isFile ? recordText(before) : undefined;
  function store(next: AppliedRecord): void {
    const text = recordText(next);
    if (text !== stored) steps.push({ action: "write", path: record.path, text });
    stored = text;
  }

  const isLast = after.plugins.length === 0;
  if (!isLast && gitignore && !gitignore.stat) steps.push({ action: "write", path: gitignore.path, text: "*\n" });
  if (!isLast && changes.length > 0) store(union(before, after));
  steps.push(...changes);
  if (!isLast) {
    store(after);
    return steps;
  }
  if (record.stat) steps.push({ action: "remove", path: record.path });
  if (gitignore?.stat) steps.push({ action: "remove", path: gitignore.path });
  if (gitignore?.parent?.stat) steps.push({ action: "remove-folder", path: gitignore.parent.path });
  if (before.created.includes("folder")) steps.push({ action: "remove-folder", path: folder.path });
  return steps;
}

function union(before: AppliedRecord, after: AppliedRecord): AppliedRecord {
  const both = <T>(old: readonly T[], next: readonly T[]): T[] => [
    ...next,
    ...old.filter((item) => !next.some((other) => sameData(item, other))),
  ];
  return {
    plugins: both(before.plugins, after.plugins),
    claims: both(before.claims, after.claims),
    containers: both(before.containers, after.containers),
    created: both(before.created, after.created),
    blank: after.blank ?? before.blank,
  };
}

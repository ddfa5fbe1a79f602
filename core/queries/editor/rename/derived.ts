import { applyEdits, type Edit, editBetween } from "../../../base/edit.ts";
import { UsageError } from "../../../base/errors.ts";
import { displayPath, isWithin, relative } from "../../../base/path.ts";
import { deriveFiles } from "../../../generate/derived/derive.ts";
import { LOCK_FILE, parseLock } from "../../../generate/lock.ts";
import { Entry } from "../../../source/entry.ts";
import { overlay, sourceOf } from "../../../source/overlay.ts";
import type { Source } from "../../../source/source.ts";
import { driftOf, isRecorded } from "../../../workspace/drift.ts";
import { specIn } from "../../../workspace/stated_target.ts";
import type { Workspace } from "../../../workspace/workspace.ts";

/** What a rename changes. The edits come first, and name the files by their old paths. */
export interface Rename {
  readonly edits: readonly { readonly file: Entry; readonly edits: readonly Edit[] }[];
  readonly moves: readonly { readonly from: Entry; readonly to: Entry }[];
  /** What the person still has to do or look at, as sentences. */
  readonly notes: readonly string[];
}

/**
 * Puts what `sync` would write in the place of a rename's edits to derived files. Where those files are not up to date,
 * they are left to `sync`, which would take an edit to them for one made by hand.
 */
export function withDerivedFiles(rename: Rename, workspace: Workspace, agent: Entry): Rename {
  const { root, specFolders, invalidSpecFolders } = workspace;
  const touched = [agent, ...rename.edits.map(({ file }) => file)];
  const folders = [...specFolders, ...invalidSpecFolders].filter(({ path }) =>
    touched.some((file) => isWithin(path, file.path))
  );
  let { edits, notes } = rename;
  for (const folder of folders) {
    const lock = parseLock(folder.at(LOCK_FILE).text ?? "");
    edits = edits.filter(({ file }) => !isRecorded(lock, relative(folder.path, file.path), file.text!));
    const derived = lock?.other
      ? undefined
      : derivedEdits(folder, Entry.open(renamed(root, { ...rename, edits }), folder.path));
    if (derived) edits = [...edits, ...derived];
    else if (lock || specFolders.includes(folder)) {
      notes = [
        ...notes,
        `Run \`muster sync\` to bring the derived files in ${displayPath(root.path, folder.path)} up to date.`,
      ];
    }
  }
  return { ...rename, edits, notes };
}

/** The edits that take a plugin's derived files from one state of its folder to the next, if they are current in the first. */
function derivedEdits(before: Entry, after: Entry): Rename["edits"] | undefined {
  try {
    const [spec, newSpec] = [specIn(before), specIn(after)];
    if (!spec || !newSpec) return undefined;
    const { states } = driftOf(before, spec);
    const files = Object.entries(deriveFiles(after, newSpec).files);
    if (files.length !== states.size || files.some(([path]) => states.get(path) !== "current")) return undefined;
    return files.flatMap(([path, text]) => {
      const edit = editBetween(before.at(path).text!, text);
      return edit ? [{ file: before.at(path), edits: [edit] }] : [];
    });
  } catch (error) {
    // `sync` says what is wrong with the spec.
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/** The files as a rename leaves them. */
function renamed(root: Entry, { edits, moves }: Rename): Source {
  const texts = new Map(edits.map(({ file, edits }) => [file.path, applyEdits(file.text!, edits)]));
  for (const { from, to } of moves) texts.set(to.path, texts.get(from.path) ?? from.text!);
  const source = overlay(sourceOf(root), texts);
  const isLeft = (path: string): boolean => !moves.some(({ from }) => from.path === path);
  return {
    stat: (path) => isLeft(path) ? source.stat(path) : undefined,
    list: (path) => source.list(path).filter((name) => isLeft(root.at(path).at(name).path)),
    read: source.read,
  };
}

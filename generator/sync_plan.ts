import process from "node:process";
import { clip, count, printable, UsageError, VERSION } from "../core/base/mod.ts";
import type { HandEdit, PluginSync, SyncPlan } from "../core/changes/mod.ts";
import { LOCK_FILE } from "../core/generate/mod.ts";
import { shownPath } from "./disk.ts";
import { palette, print, tell, tellNotes } from "./terminal.ts";
import type { WriteOptions } from "./write.ts";

const MAX_DIFFERENCE_LINES = 60;
const MAX_LINE_LENGTH = 200;

/** Whether neither hand edits nor a newer Muster's lock stand in the way of a sync. */
export function canSync({ blocked, plugins }: SyncPlan): boolean {
  return !blocked && !plugins.some(({ otherMuster }) => otherMuster?.newer);
}

/**
 * Says what there is to say after a sync. When hand edits blocked it, shows those and sets exit code 1. Notes about the
 * target are the caller's to tell.
 *
 * @returns whether the plan went through.
 * @throws {UsageError} when a newer Muster wrote a lock.
 */
export function reportSync(sync: SyncPlan, { dryRun = false, list = print }: WriteOptions = {}): boolean {
  const newer = sync.plugins.find(({ otherMuster }) => otherMuster?.newer);
  if (newer) throw new UsageError(`${otherMusterText(newer)}; nothing was written. Upgrade Muster.`);
  for (const plugin of sync.plugins) tellNotes(notesFor(sync, plugin, plugin.lockNotes));
  if (sync.blocked) {
    for (const plugin of sync.plugins) showHandEdits(plugin, list);
    tell(
      "Nothing was written. Move the edits that you want to keep into muster.yaml, then run `muster sync --force` to overwrite the rest.",
    );
    process.exitCode = 1;
    return false;
  }
  for (const plugin of sync.plugins) {
    if (plugin.otherMuster) {
      tellNotes([`${otherMusterText(plugin)}, so derived files may change even if you changed nothing.`]);
    }
    const outcome = dryRun ? "would be overwritten" : "is overwritten";
    tellNotes(plugin.handEdits.map((edit) => `The hand edit in ${shownPath(plugin.folder, edit.path)} ${outcome}.`));
  }
  return true;
}

/** Notes that say which plugin they are about, where there are several. */
export function notesFor({ plugins }: SyncPlan, plugin: PluginSync, notes: readonly string[]): string[] {
  return notes.map((note) => plugins.length > 1 ? `${shownPath(plugin.folder)}: ${note}` : note);
}

/** Says which other Muster wrote a plugin's lock. */
export function otherMusterText(plugin: PluginSync): string {
  return `${
    shownPath(plugin.folder, LOCK_FILE)
  } was written by Muster ${plugin.otherMuster?.version}, and this is ${VERSION}`;
}

/** Shows each hand edit of a plugin: the difference, and where the change belongs. */
export function showHandEdits(plugin: PluginSync, list: (line: string) => void = print): void {
  const { bold, dim, cyan } = palette();
  for (const edit of plugin.handEdits) {
    const what = edit.kind === "edited"
      ? "was edited by hand"
      : `would be overwritten, and ${LOCK_FILE} does not list it as derived`;
    list(`${bold(printable(shownPath(plugin.folder, edit.path)))} ${what} ${dim("(- from the spec, + in the file)")}`);
    for (const line of differenceLines(edit)) list(`  ${line}`);
    for (const { text } of edit.advice) list(`  ${cyan("help:")} ${printable(text)}`);
    list("");
  }
}

function differenceLines({ difference }: HandEdit): string[] {
  const { red, green, dim } = palette();
  const shown = difference.slice(0, MAX_DIFFERENCE_LINES).map((line) =>
    (line[0] === "-" ? red : line[0] === "+" ? green : dim)(printable(clip(line, MAX_LINE_LENGTH)))
  );
  const hidden = difference.length - shown.length;
  return hidden > 0 ? [...shown, dim(`… and ${count(hidden, "more line")}`)] : shown;
}

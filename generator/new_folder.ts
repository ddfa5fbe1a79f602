import { UsageError } from "../core/base/errors.ts";
import { relative } from "../core/base/path.ts";
import { listed } from "../core/base/text.ts";
import type { Files } from "../core/generate/files.ts";
import { LOCK_FILE } from "../core/generate/lock.ts";
import { SPEC_FILE } from "../core/generate/spec/spec.ts";
import { Entry } from "../core/source/entry.ts";
import { absolute, disk } from "./disk.ts";
import { isTemporary } from "./write.ts";

/**
 * Refuses a folder that holds anything but the start of an `init` that was cut short: the spec is written first and
 * the lock last. Once the `planned` files are known, each file there must be one of them, unchanged.
 */
export function refuseUnlessNew(path: string, planned?: Files): void {
  if (path === "") throw new UsageError("the folder's name is empty");
  const folder = Entry.open(disk, absolute(path));
  if (folder.stat && !folder.isFolder) throw new UsageError(`${path} is not a folder`);
  const held = folder.children.filter(isHeld).map(({ name }) => name);
  if (held.length === 0) return;
  const isPlanned = (entry: Entry): boolean =>
    entry.isFolder && !entry.stat?.link
      ? entry.children.filter(isHeld).every(isPlanned)
      : entry.text !== undefined && entry.text === planned?.[relative(folder.path, entry.path)];
  const unfinished = held.includes(SPEC_FILE) && !held.includes(LOCK_FILE);
  if (unfinished && (!planned || folder.children.filter(isHeld).every(isPlanned))) return;
  const names = held.length > 4 ? [...held.slice(0, 3), `${held.length - 3} more`] : held;
  const advice = held.includes(".claude-plugin") && !held.includes(SPEC_FILE) || held.includes(".claude")
    ? ", or take this one over with `muster adopt`"
    : "";
  throw new UsageError(
    `${path} already holds ${listed(names)}; nothing was written. Name a new or empty folder${advice}.`,
  );
}

function isHeld({ name }: Entry): boolean {
  return name !== ".git" && !isTemporary(name);
}

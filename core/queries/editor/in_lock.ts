import { relative } from "../../base/path.ts";
import { LOCK_FILE, parseLock } from "../../generate/lock.ts";
import type { Entry } from "../../source/entry.ts";

/** Whether `sync` writes a file, and would take a change to it for an edit by hand. */
export function isInLock(file: Entry): boolean {
  return [...file.parent!.upwards()].some((folder) =>
    parseLock(folder.at(LOCK_FILE).text ?? "")?.hashes.has(relative(folder.path, file.path))
  );
}

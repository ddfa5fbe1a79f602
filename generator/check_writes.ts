// What `check` writes. It is loaded on demand, since most runs write nothing.
import { count, UsageError } from "../core/base/mod.ts";
import { fix, type FixOptions, isSameText } from "../core/changes/mod.ts";
import { absolute, disk } from "./disk.ts";
import { tell } from "./terminal.ts";
import { carryOut } from "./write.ts";

/** Makes the fixes on disk, and says how many. */
export function fixFiles(options: FixOptions, dryRun?: boolean): void {
  const { plan, fixed } = fix(disk, { ...options, history: undefined });
  carryOut(plan, { dryRun, list: tell });
  tell(`${dryRun ? "Would make" : "Made"} ${count(fixed, "fix", "fixes")}.`);
}

/** A baseline may be larger than the limit on the files that are checked, so it is read directly. */
export function writeBaseline(file: string, text: string, dryRun?: boolean): void {
  const path = absolute(file);
  const kind = disk.stat(path)?.kind;
  if (kind && kind !== "file") throw new UsageError(`cannot write ${path}: something other than a file is there`);
  const before = kind ? disk.read(path) : null;
  carryOut({ files: [{ path, before, after: isSameText(before, text) ? before : text }] }, { dryRun, list: tell });
}

import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { type FileChange, type Plan, statusOf, TEMPORARY_FILE } from "../core/changes/mod.ts";
import { reportPlan } from "../core/render/mod.ts";
import { shownPath } from "./disk.ts";
import { palette, print } from "./terminal.ts";
import { WriteError } from "./write_error.ts";

/** Options for {@link carryOut}. */
export interface CarryOutOptions {
  /** Only list the files. */
  readonly dryRun?: boolean;
  /** Takes each line of the listing. Default: stdout. */
  readonly list?: (line: string) => void;
}

/**
 * Makes a plan's changes in order, and lists its files: after a failure, those that it got through. No command changes
 * a user's file in any other way.
 */
export function carryOut(plan: Plan, { dryRun = false, list = print }: CarryOutOptions = {}): void {
  const done: FileChange[] = [];
  try {
    if (!dryRun) new Set(plan.files.map((file) => path.dirname(realPath(file.path)))).forEach(sweepTemporaries);
    for (const change of plan.files) {
      if (!dryRun && statusOf(change) !== "unchanged") makeChange(change);
      done.push(change);
    }
    if (!dryRun) plan.emptyFolders?.forEach(removeIfEmpty);
  } finally {
    for (const line of reportPlan({ files: done }, palette(), shownPath)) list(line);
  }
}

function makeChange({ path, after, executable }: FileChange): void {
  // Of a link, only the link is removed.
  if (after === null) naming("remove", path, () => fs.unlinkSync(path));
  else replaceFile(path, after, executable);
}

function removeIfEmpty(folder: string): void {
  naming("remove", folder, () => {
    if (!fs.lstatSync(folder).isSymbolicLink() && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
  });
}

/** Puts text in a file, wholly or not at all. The file keeps its mode, and a link to it stays a link. */
export function replaceFile(file: string, text: string, executable?: boolean): void {
  naming("write", file, () => {
    const existing = fs.statSync(file, { throwIfNoEntry: false });
    const real = realPath(file);
    const temporary = path.join(path.dirname(real), `.muster-${process.pid}.tmp`);
    fs.mkdirSync(path.dirname(real), { recursive: true });
    sweepTemporaries(path.dirname(real));
    try {
      fs.writeFileSync(temporary, text, { flag: "wx", mode: existing ? 0o600 : executable ? 0o777 : 0o666 });
      if (existing) fs.chmodSync(temporary, withExecutableBit(existing.mode & 0o7777, executable));
      fs.renameSync(temporary, real);
    } finally {
      if (fs.existsSync(temporary)) fs.unlinkSync(temporary);
    }
  });
}

/** Whoever may read the file may then run it. */
function withExecutableBit(mode: number, executable: boolean | undefined): number {
  return executable === undefined ? mode : executable ? mode | (mode & 0o444) >> 2 : mode & ~0o111;
}

function realPath(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync(file) : file;
}

/** The system's own message would name the temporary file. */
function naming(verb: string, file: string, action: () => void): void {
  try {
    action();
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    if (!code) throw cause;
    const reason = message.replace(/^\w+: /, "").replace(/(?:,|:| \(os error).*/s, "").toLowerCase();
    const advice = "Nothing is lost: fix that and run the command again.";
    throw new WriteError(`cannot ${verb} ${shownPath(file)}: ${reason}. ${advice}`, { cause });
  }
}

/** Removes the temporary files that killed runs left in a folder. */
function sweepTemporaries(folder: string): void {
  try {
    for (const name of fs.readdirSync(folder)) {
      const pid = Number(TEMPORARY_FILE.exec(name)?.[1]);
      if (pid && (pid === process.pid || hasEnded(pid))) fs.unlinkSync(path.join(folder, name));
    }
  } catch {
    // A folder that is missing or read-only is reported by the write that needs it.
  }
}

/** Whether no process has this id. */
export function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

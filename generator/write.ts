import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { UsageError } from "../core/base/errors.ts";
import { isWithin } from "../core/base/path.ts";
import { printable } from "../core/base/text.ts";
import type { Files } from "../core/generate/files.ts";
import { absolute, disk } from "./disk.ts";
import { palette, print } from "./terminal.ts";
import { WriteError } from "./write_error.ts";

/** A file that is to be written or removed, compared with what is on disk. */
export interface PlannedFile {
  /** As the person would type it. */
  readonly path: string;
  readonly text: string;
  readonly status: "created" | "changed" | "unchanged" | "removed";
}

const TEMPORARY = /^\.muster-(\d+)\.tmp$/;

/** Compares files with those in a folder. Nothing is written, so a refusal here leaves everything as it was. */
export function planFiles(folder: string, files: Files): PlannedFile[] {
  return Object.entries(files).map(([name, text]) => {
    const file = path.join(folder, name);
    if (!isWithin(absolute(folder), absolute(file))) throw new UsageError(`${name} lies outside ${folder}`);
    const kind = disk.stat(absolute(file))?.kind;
    if (kind && kind !== "file") throw new UsageError(`cannot write ${file}: something other than a file is there`);
    if (!kind) return { path: file, text, status: "created" };
    const same = disk.read(file).replaceAll("\r\n", "\n") === text.replaceAll("\r\n", "\n");
    return { path: file, text, status: same ? "unchanged" : "changed" };
  });
}

/** The removal of files from a folder, as steps of a plan. Those that are gone already are left out. */
export function planRemovals(folder: string, names: readonly string[]): PlannedFile[] {
  return planFiles(folder, Object.fromEntries(names.map((name) => [name, ""])))
    .filter(({ status }) => status !== "created").map((file) => ({ ...file, status: "removed" }));
}

/** Writes or removes what differs, in order, and lists each file once it is done. A dry run only lists. */
export function writePlan(plan: readonly PlannedFile[], { dryRun = false, list = print } = {}): void {
  const { green, yellow, red, dim } = palette();
  const colours = { created: green, changed: yellow, unchanged: dim, removed: red };
  if (!dryRun) new Set(plan.map((file) => path.dirname(realPath(file.path)))).forEach(sweepTemporaries);
  for (const { path, text, status } of plan) {
    if (!dryRun && status === "removed") removeFile(path);
    else if (!dryRun && status !== "unchanged") replaceFile(path, text);
    list(`${colours[status](status.padEnd(9))} ${printable(path)}`);
  }
}

/** Puts text in a file, wholly or not at all. The file keeps its mode, and a link to it stays a link. */
export function replaceFile(file: string, text: string): void {
  naming("write", file, () => {
    const existing = fs.statSync(file, { throwIfNoEntry: false });
    const real = realPath(file);
    const temporary = path.join(path.dirname(real), `.muster-${process.pid}.tmp`);
    fs.mkdirSync(path.dirname(real), { recursive: true });
    sweepTemporaries(path.dirname(real));
    try {
      fs.writeFileSync(temporary, text, { flag: "wx", mode: existing ? 0o600 : 0o666 });
      if (existing) fs.chmodSync(temporary, existing.mode & 0o7777);
      fs.renameSync(temporary, real);
    } finally {
      if (fs.existsSync(temporary)) fs.unlinkSync(temporary);
    }
  });
}

/** Removes a file. Of a link, only the link goes. */
export function removeFile(file: string): void {
  naming("remove", file, () => fs.unlinkSync(file));
}

/** Whether a file's name is that of a write under way, or cut short. */
export function isTemporary(name: string): boolean {
  return TEMPORARY.test(name);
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
    const advice = "Nothing is lost: put that right and run the command again.";
    throw new WriteError(`cannot ${verb} ${file}: ${reason}. ${advice}`, { cause });
  }
}

/** Removes the temporary files that killed runs left in a folder. */
function sweepTemporaries(folder: string): void {
  try {
    for (const name of fs.readdirSync(folder)) {
      const pid = Number(TEMPORARY.exec(name)?.[1]);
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

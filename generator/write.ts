import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../core/errors.ts";
import { printable } from "../core/report/text.ts";
import type { Files } from "../core/scaffold/files.ts";
import { isWithin } from "../core/source/path.ts";
import { absolute, disk } from "./disk.ts";
import { palette, print } from "./terminal.ts";

/** A file that is to be written, compared with what is on disk. */
export interface PlannedFile {
  /** As the person would type it. */
  readonly path: string;
  readonly text: string;
  readonly status: "created" | "changed" | "unchanged";
}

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

/** Writes what differs, in order, and lists every file. A dry run only lists. */
export function writePlan(plan: readonly PlannedFile[], { dryRun = false, list = print } = {}): void {
  const { green, yellow, dim } = palette();
  const colours = { created: green, changed: yellow, unchanged: dim };
  for (const { path, text, status } of plan) if (!dryRun && status !== "unchanged") replaceFile(path, text);
  for (const { path, status } of plan) list(`${colours[status](status.padEnd(9))} ${printable(path)}`);
}

/** Puts text in a file, wholly or not at all. The file keeps its mode, and a link to it stays a link. */
export function replaceFile(file: string, text: string): void {
  const existing = fs.statSync(file, { throwIfNoEntry: false });
  const real = existing ? fs.realpathSync(file) : file;
  const temporary = path.join(path.dirname(real), `.muster-${randomUUID()}.tmp`);
  fs.mkdirSync(path.dirname(real), { recursive: true });
  try {
    fs.writeFileSync(temporary, text, { flag: "wx", mode: existing ? 0o600 : 0o666 });
    if (existing) fs.chmodSync(temporary, existing.mode & 0o7777);
    fs.renameSync(temporary, real);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

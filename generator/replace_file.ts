import { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { TEMPORARY_FILE } from "../core/changes/mod.ts";
import { realPath } from "./git.ts";
import { naming } from "./write_error.ts";

/** Puts text in a file, wholly or not at all. The file keeps its mode and owner, and its symbolic and hard links. */
export function replaceFile(file: string, text: string, executable?: boolean): void {
  naming("write", file, () => {
    const existing = fs.statSync(file, { throwIfNoEntry: false });
    const real = realPath(path.resolve(file));
    const temporary = path.join(path.dirname(real), `.muster-${process.pid}.tmp`);
    fs.mkdirSync(path.dirname(real), { recursive: true });
    fs.rmSync(temporary, { force: true });
    try {
      fs.writeFileSync(temporary, text, { flag: "wx", mode: existing ? 0o600 : executable ? 0o777 : 0o666 });
      if (!existing) return fs.renameSync(temporary, real);
      flush(temporary);
      const mode = withExecutableBit(existing.mode & 0o7777, executable);
      if (existing.nlink === 1 && giveOwner(temporary, existing)) {
        fs.chmodSync(temporary, mode);
        return fs.renameSync(temporary, real);
      }
      // A rename would part the file from its other names or its owner. The copy has shown that the text fits.
      fs.unlinkSync(temporary);
      overwrite(real, Buffer.from(text));
      if (executable !== undefined) fs.chmodSync(real, mode);
    } finally {
      if (fs.existsSync(temporary)) fs.unlinkSync(temporary);
    }
  });
}

/** Without this, a power cut soon after the rename can leave an empty file. */
function flush(file: string): void {
  const handle = fs.openSync(file, "r+");
  try {
    fs.fsyncSync(handle);
  } finally {
    fs.closeSync(handle);
  }
}

/** Whether the file could be given that owner and group. */
function giveOwner(file: string, { uid, gid }: fs.Stats): boolean {
  const own = fs.statSync(file);
  try {
    if (own.uid !== uid || own.gid !== gid) fs.chownSync(file, uid, gid);
    return true;
  } catch {
    return false;
  }
}

/** One write covers all the old bytes, with line ends as padding, so a kill before the truncation leaves a valid file. */
function overwrite(file: string, bytes: Buffer): void {
  const old = fs.readFileSync(file);
  const put = (content: Buffer): void => {
    const padding = Buffer.alloc(Math.max(0, old.length - content.length), "\n");
    fs.writeFileSync(file, Buffer.concat([content, padding]), { flag: "r+" });
    fs.truncateSync(file, content.length);
  };
  try {
    put(bytes);
  } catch (error) {
    put(old);
    throw error;
  }
}

/** Whoever may read the file may then run it. */
function withExecutableBit(mode: number, executable: boolean | undefined): number {
  return executable === undefined ? mode : executable ? mode | (mode & 0o444) >> 2 : mode & ~0o111;
}

/** Removes the temporary files that killed runs left in a folder. */
export function sweepTemporaries(folder: string): void {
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

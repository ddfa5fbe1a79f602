// Locks between processes. A lock is an empty folder beside the files that it protects, so that it holds across users
// and containers, and git never sees it.
import fs from "node:fs";
import path from "node:path";
// @ts-types="@types/proper-lockfile"
import lockfile from "proper-lockfile";
// @ts-types="@types/signal-exit"
import signalExit from "signal-exit";
import { shownPath } from "./disk.ts";
import { naming, WriteError } from "./write_error.ts";

// The library traps signals to release its locks. Commands are synchronous, so Ctrl-C would no longer stop them.
signalExit.unload();

/** The name of a lock. */
export const LOCK = ".muster-lock";
/** Held while a stale lock is replaced, or two processes could each remove the other's new one. */
export const TAKEOVER = ".muster-lock-takeover";

/** A lock that is this old was left by a killed process. */
const STALE_MS = 4_000;
const RENEW_MS = 500;
const PATIENCE_MS = 60_000;

/** Where no lock can be made, no file can be either, and the write says so. */
const UNWRITABLE = new Set(["EACCES", "EPERM", "EROFS", "ENOSPC", "EDQUOT"]);

/** The locks that one run holds. */
export class Locks {
  readonly #held = new Map<string, () => void>();
  #renewed = 0;

  /** Waits until it holds the locks of all the folders that `wanted` gives, and no other. */
  acquire(wanted: () => readonly string[]): void {
    this.release();
    for (const start = Date.now();;) {
      this.#renewed = Date.now();
      const busy = wanted().find((folder) => !this.#take(folder));
      if (busy === undefined) return;
      // Waiting with none held rules out a deadlock.
      this.release();
      if (Date.now() - start > PATIENCE_MS) {
        throw new WriteError(
          `another Muster command has been writing in ${shownPath(busy)} for a minute, so nothing was written. ` +
            `If none is running, remove ${shownPath(busy, LOCK)}.`,
        );
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10 + Math.random() * 60);
    }
  }

  get holdsAny(): boolean {
    return this.#held.size > 0;
  }

  holds(folder: string): boolean {
    return this.#held.has(folder);
  }

  /** Shows that the holder is alive. The library's own timer cannot fire during synchronous work. */
  renew(): void {
    if (Date.now() - this.#renewed < RENEW_MS) return;
    this.#renewed = Date.now();
    const now = new Date();
    for (const lock of [...this.#held.keys()].map((folder) => path.join(folder, LOCK))) {
      if (fs.existsSync(lock)) fs.utimesSync(lock, now, now);
    }
  }

  release(): void {
    for (const release of this.#held.values()) release();
    this.#held.clear();
  }

  #take(folder: string): boolean {
    this.renew();
    return naming("lock", folder, () => {
      try {
        this.#held.set(folder, lockIn(folder));
      } catch (error) {
        const { code = "" } = error as NodeJS.ErrnoException;
        if (code === "ELOCKED" || code === "ENOENT") return false;
        if (!UNWRITABLE.has(code)) throw error;
        this.#held.set(folder, () => {});
      }
      return true;
    });
  }
}

/** Whether a folder has a lock, held or stale. */
export function hasLock(folder: string): boolean {
  return [LOCK, TAKEOVER].some((name) => fs.existsSync(path.join(folder, name)));
}

function lockIn(folder: string): () => void {
  const options = (name: string, stale: number): [string, lockfile.LockOptions] => {
    const lockfilePath = path.join(folder, name);
    return [lockfilePath, { lockfilePath, stale, update: STALE_MS, realpath: false }];
  };
  if (!hasLock(folder) || lockfile.checkSync(...options(LOCK, STALE_MS))) {
    return lockfile.lockSync(...options(LOCK, Infinity));
  }
  const endTakeover = lockfile.lockSync(...options(TAKEOVER, STALE_MS));
  try {
    return lockfile.lockSync(...options(LOCK, STALE_MS));
  } finally {
    endTakeover();
  }
}

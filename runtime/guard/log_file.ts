import { appendFileSync, mkdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { formatLogEntry, type LogEntry, parseLog } from "../../core/guard/log.ts";

/** The log's two files, the older first. */
export const LOG_FILES = ["calls.old.jsonl", "calls.jsonl"] as const;

const MAX_LOG_BYTES = 256 * 1024;

/** Adds an entry. A full log replaces the older file. Throws when the folder cannot be written. */
export function appendLog(stateFolder: string, entry: LogEntry): void {
  const [older, current] = LOG_FILES.map((name) => `${stateFolder}/${name}`);
  mkdirSync(stateFolder, { recursive: true, mode: 0o700 });
  appendFileSync(current, formatLogEntry(entry), { mode: 0o600 });
  try {
    if (statSync(current).size > MAX_LOG_BYTES) renameSync(current, older);
  } catch {
    // Another hook has just moved it.
  }
}

/** The logged calls, oldest first. There are none where there is no log. */
export function readLog(stateFolder: string): LogEntry[] {
  return LOG_FILES.flatMap((name) => {
    try {
      return parseLog(readFileSync(`${stateFolder}/${name}`, "utf8"));
    } catch {
      return [];
    }
  });
}

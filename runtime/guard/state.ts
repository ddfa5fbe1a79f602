import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { hashText } from "../../core/guard/fingerprint.ts";
import { carriedOver, type History, type HistoryRecord, isHistoryRecord } from "../../core/guard/history.ts";
import { LOG_FILES } from "./log_file.ts";

const SESSION_NAME = /^session-[0-9a-f]{16}$/;
const RECORD_NAME = /^\d{15}-[0-9a-z]+\.(?:json|part)$/;
const KEPT_MILLISECONDS = 7 * 24 * 60 * 60 * 1000;

/** The folder of a session's records. The id is hashed, so that it cannot name a path. */
export function sessionFolder(stateFolder: string, session: string): string {
  const halves = [0x2c9277b5, 0x5bd1e995].map((base) => (hashText(session, base) >>> 0).toString(16).padStart(8, "0"));
  return `${stateFolder}/session-${halves.join("")}`;
}

/** Stores a record in a file of its own, which appears whole or not at all. Hooks run at the same time. */
export function writeRecord(folder: string, record: HistoryRecord): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const path = `${folder}/${String(record.time).padStart(15, "0")}-${Math.random().toString(36).slice(2)}`;
  try {
    writeFileSync(`${path}.part`, JSON.stringify(record), { mode: 0o600, flag: "wx" });
    renameSync(`${path}.part`, `${path}.json`);
  } catch (error) {
    attempt(() => unlinkSync(`${path}.part`));
    throw error;
  }
}

/** A session's records, without any that are damaged. */
export function readHistory(folder: string): History {
  return [...readRecords(folder).keys()];
}

/** Drops the finished task's records, and marks where the next begins if any are left. */
export function startTask(folder: string, marker: HistoryRecord): void {
  const paths = readRecords(folder);
  const kept = new Set(carriedOver([...paths.keys()]));
  for (const [record, path] of paths) if (!kept.has(record)) attempt(() => unlinkSync(path));
  if (namesIn(folder, RECORD_NAME).length > 0) writeRecord(folder, marker);
}

/** Deletes what is older than seven days: only files with the guard's own names, and never through a link. */
export function sweep(stateFolder: string, now: number): void {
  const isOld = (path: string) => now - lstatSync(path).mtimeMs > KEPT_MILLISECONDS;
  const removeIfOld = (path: string) => attempt(() => isOld(path) && unlinkSync(path));
  for (const name of LOG_FILES) removeIfOld(`${stateFolder}/${name}`);
  for (const session of namesIn(stateFolder, SESSION_NAME)) {
    const folder = `${stateFolder}/${session}`;
    attempt(() => {
      if (!lstatSync(folder).isDirectory()) return;
      const isExpired = isOld(folder);
      for (const name of namesIn(folder, RECORD_NAME)) removeIfOld(`${folder}/${name}`);
      // This fails while anything is left in it.
      if (isExpired) rmdirSync(folder);
    });
  }
}

/** Throws when no record could be stored. */
export function checkWritable(stateFolder: string): void {
  mkdirSync(stateFolder, { recursive: true, mode: 0o700 });
  const path = `${stateFolder}/probe-${Math.random().toString(36).slice(2)}`;
  try {
    writeFileSync(path, "probe", { mode: 0o600, flag: "wx" });
  } finally {
    attempt(() => unlinkSync(path));
  }
}

/** Each record with its path, oldest first. */
function readRecords(folder: string): Map<HistoryRecord, string> {
  const paths = new Map<HistoryRecord, string>();
  for (const name of namesIn(folder, RECORD_NAME).filter((name) => name.endsWith(".json")).sort()) {
    const path = `${folder}/${name}`;
    const record: unknown = attempt(() => JSON.parse(readFileSync(path, "utf8")));
    if (isHistoryRecord(record)) paths.set(record, path);
  }
  return paths;
}

function namesIn(folder: string, pattern: RegExp): string[] {
  return (attempt(() => readdirSync(folder)) ?? []).filter((name) => pattern.test(name));
}

/** Any file may be damaged, or gone because another hook was quicker. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

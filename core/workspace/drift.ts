import { normalize } from "../base/path.ts";
import { sameData } from "../base/same_data.ts";
import { deriveFiles } from "../generate/derived/derive.ts";
import type { Output } from "../generate/files.ts";
import { hashOf, type Lock, LOCK_FILE, parseLock } from "../generate/lock.ts";
import type { Spec } from "../generate/spec/spec.ts";
import type { Entry } from "../source/entry.ts";
import { placeFault } from "./confine.ts";

/**
 * How a file compares with what the spec gives. `outdated` can be replaced with nothing lost. `edited` was changed
 * since it was derived, and `unrecorded` is not in the lock, so it may be someone's own.
 */
export type FileState = "current" | "missing" | "outdated" | "edited" | "unrecorded";

/** A plugin's files beside what its spec gives. */
export interface Drift {
  readonly derived: Output;
  /** Absent when it is missing or unreadable. */
  readonly lock?: Lock;
  /** Of each derived file, by path. */
  readonly states: ReadonlyMap<string, FileState>;
  /** Files that are no longer derived, and are as Muster left them. */
  readonly stale: readonly string[];
  /** The other files that the lock lists and that are no longer derived. */
  readonly released: readonly string[];
}

// A lock comes with a clone, so it may list anything. Muster removes files only where it derives them.
const REMOVABLE = /^(?:(?:\.claude-plugin|commands|hooks|settings)\/[\w./-]+|settings\.json|\.mcp\.json)$/;

/** Compares a plugin's folder with what its spec gives. */
export function driftOf(folder: Entry, spec: Spec): Drift {
  const derived = deriveFiles(folder, spec);
  const lock = parseLock(folder.at(LOCK_FILE).text ?? "");
  const states = new Map(
    Object.entries(derived.files).map(([path, wanted]) => [path, stateOf(path, folder.at(path).text, wanted, lock)]),
  );
  const left = [...lock?.hashes.keys() ?? []].filter((path) =>
    !states.has(path) && REMOVABLE.test(path) && normalize(path) === path && !placeFault(folder, path) &&
    folder.at(path).isFile
  );
  const stale = left.filter((path) => isRecorded(lock, path, folder.at(path).text!));
  return { derived, lock, states, stale, released: left.filter((path) => !stale.includes(path)) };
}

/** Whether a lock has this text for a path. */
export function isRecorded(lock: Lock | undefined, path: string, text: string): boolean {
  return lock?.hashes.get(path)?.includes(hashOf(text)) ?? false;
}

/** A file's data, if it is JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ""));
  } catch {
    return undefined;
  }
}

function stateOf(path: string, found: string | undefined, wanted: string, lock: Lock | undefined): FileState {
  if (found === undefined) return "missing";
  // Before the lock is asked, since a run that was cut short leaves new files beside the old lock.
  if (found.replaceAll("\r\n", "\n") === wanted.replaceAll("\r\n", "\n")) return "current";
  if (path === LOCK_FILE || isRecorded(lock, path, found)) return "outdated";
  const data = jsonIn(found);
  const specCaughtUp = data !== undefined && sameButForTwins(data, jsonIn(wanted)) && !isRecorded(lock, path, wanted);
  return specCaughtUp ? "outdated" : lock?.hashes.has(path) ? "edited" : "unrecorded";
}

/** Whether a file says what is wanted, apart from PowerShell rules that it still lacks: a Bash rule brings those along. */
function sameButForTwins(found: unknown, wanted: unknown): boolean {
  const [[rest, twins], [wantedRest, wantedTwins]] = [found, wanted].map((data): [unknown, string[]] => {
    const twins: string[] = [];
    const others = JSON.stringify(data ?? null, (key, value) => {
      if (!Array.isArray(value)) return value;
      twins.push(...value.filter(isPowerShellRule).map((rule) => `${key} ${rule}`));
      return value.filter((item) => !isPowerShellRule(item));
    });
    return [JSON.parse(others), twins];
  });
  const kept = new Set(wantedTwins);
  return sameData(rest, wantedRest) && twins.every((twin) => kept.has(twin));
}

function isPowerShellRule(item: unknown): boolean {
  return typeof item === "string" && /^PowerShell(?:\(|$)/.test(item);
}

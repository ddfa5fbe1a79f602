import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { compareText, entriesOf, groupBy, isRecord, textAt, valueAt } from "../base/values.ts";
import { VERSION } from "../base/version.ts";
import { exactVersion, rangeTest } from "../tables/releases/semver.ts";
import { type Files, jsonFile } from "./files.ts";
import { FORMAT } from "./spec/spec.ts";

/** The record of what Muster last derived, by which a hand edit can be told from a change of the spec. */
export const LOCK_FILE = "muster.lock";

/** The hash of a file's text. A CRLF checkout has the same one. */
export function hashOf(text: string): string {
  return `sha256-${bytesToHex(sha256(text.replaceAll("\r\n", "\n")))}`;
}

/** The lock for these derived files. */
export function lockText(derived: Files): string {
  const hashes = Object.keys(derived).sort(compareText).map((path) => [path, hashOf(derived[path])]);
  return jsonFile({ format: FORMAT, muster: VERSION, files: Object.fromEntries(hashes) });
}

/** What a lock records. */
export interface Lock {
  /** The hashes that a file had when it was derived: two after a merge conflict. */
  readonly hashes: ReadonlyMap<string, readonly unknown[]>;
  /** Set when another version of Muster wrote it. */
  readonly other?: { readonly version: string; readonly newer: boolean };
}

const MERGE_CONFLICT = /^<{7}.*\n([^]*?)(?:^\|{7}.*\n[^]*?)?^={7}\n([^]*?)^>{7}.*$/gm;

/** Reads a lock, and both sides of one with a merge conflict. `undefined` when the text is no lock. */
export function parseLock(text: string): Lock | undefined {
  const clean = text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");
  let sides: unknown[];
  try {
    sides = ["$1", "$2"].map((side) => JSON.parse(clean.replace(MERGE_CONFLICT, side)));
  } catch {
    return undefined;
  }
  const others = sides.flatMap((side) => otherMuster(side) ?? []);
  const other = others.find(({ newer }) => newer) ?? others[0];
  if (!other?.newer && !sides.every((side) => isRecord(valueAt(side, "files")))) return undefined;
  const byPath = groupBy(sides.flatMap((side) => entriesOf(valueAt(side, "files"))), ([path]) => path);
  return { hashes: new Map([...byPath].map(([path, entries]) => [path, entries.map(([, hash]) => hash)])), other };
}

function otherMuster(lock: unknown): Lock["other"] {
  const version = exactVersion(textAt(lock, "muster") ?? "");
  const format = valueAt(lock, "format");
  if (typeof format === "number" && format > FORMAT) {
    return { version: `${version ?? "of another version"} (lock format ${format})`, newer: true };
  }
  if (!version || version === VERSION) return undefined;
  // A range ignores prereleases, so those are compared as the release that they lead to.
  return { version, newer: rangeTest(`>${VERSION}`)!(version.split("-")[0]) };
}

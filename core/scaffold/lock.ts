import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { FORMAT } from "../spec/spec.ts";
import { compareText } from "../values.ts";
import { VERSION } from "../version.ts";
import { type Files, jsonFile } from "./files.ts";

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

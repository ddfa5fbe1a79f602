import { strictEqual } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./cli.ts";

/** Compares text with `tests/snapshots/NAME`. `UPDATE_SNAPSHOTS=1` writes the file instead. */
export function matchSnapshot(name, text) {
  const file = path.join(ROOT, "tests/snapshots", name);
  if (Deno.env.get("UPDATE_SNAPSHOTS")) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
  strictEqual(text, fs.readFileSync(file, "utf8"));
}

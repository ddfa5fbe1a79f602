import fs from "node:fs";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { editsIn, planOf, statusOf } from "../core/changes/plan.ts";
import type { Files } from "../core/generate/files.ts";
import { Entry } from "../core/source/entry.ts";
import { absolute, disk, shownPath } from "../generator/disk.ts";
import { print, tell } from "../generator/terminal.ts";
import { carryOut } from "../generator/write.ts";

/**
 * Writes generated files, by path from the repository's root, and removes whatever else lies in `folder`. With
 * `--check` it only reports what is out of date.
 */
export function keepGenerated(task: string, files: Files, folder: string): void {
  process.chdir(fileURLToPath(new URL("..", import.meta.url)));
  const root = Entry.open(disk, absolute("."));
  const wanted = editsIn(root, files);
  const extra = (fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: "utf8" }) : [])
    .map((name) => root.at(folder).at(name))
    .filter((file) => !file.isFolder && !wanted.some((edit) => edit.file === file));
  const stale = planOf([...wanted, ...extra.map((file) => ({ file, text: undefined }))]).files
    .filter((change) => statusOf(change) !== "unchanged");

  if (!process.argv.includes("--check")) carryOut({ files: stale });
  else if (stale.length > 0) {
    for (const { path, before, after } of stale) {
      print(`${shownPath(path)} is ${before === null ? "missing" : after === null ? "not generated" : "out of date"}`);
    }
    tell(`Run "deno task ${task}" and commit the result.`);
    process.exitCode = 1;
  }
}

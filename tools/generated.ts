import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import type { Files } from "../core/generate/files.ts";
import { print, tell } from "../generator/terminal.ts";
import { planFiles, writePlan } from "../generator/write.ts";

/**
 * Writes generated files, by path from the repository's root, and removes whatever else lies in `folder`. With
 * `--check` it only reports what is out of date.
 */
export function keepGenerated(task: string, files: Files, folder: string): void {
  process.chdir(fileURLToPath(new URL("..", import.meta.url)));
  const plan = planFiles(".", files);
  const stale = plan.filter(({ status }) => status !== "unchanged");
  const extra = (fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: "utf8" }) : [])
    .map((name) => path.join(folder, name))
    .filter((file) => !fs.lstatSync(file).isDirectory() && !plan.some((planned) => planned.path === file));

  if (!process.argv.includes("--check")) {
    writePlan(stale);
    for (const file of extra) {
      fs.rmSync(file);
      print(`removed   ${file}`);
    }
  } else if (stale.length + extra.length > 0) {
    for (const { path, status } of stale) print(`${path} is ${status === "created" ? "missing" : "out of date"}`);
    for (const file of extra) print(`${file} is not generated`);
    tell(`Run "deno task ${task}" and commit the result.`);
    process.exitCode = 1;
  }
}

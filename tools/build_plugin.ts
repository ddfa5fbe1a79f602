// Writes plugin/ and the marketplace file that offers it. With --check it only reports what is out of date.
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { jsonFile } from "../core/scaffold/files.ts";
import { marketplaceManifest } from "../core/scaffold/manifests.ts";
import { scaffold } from "../core/scaffold/scaffold.ts";
import { print, tell } from "../generator/terminal.ts";
import { planFiles, writePlan } from "../generator/write.ts";

const FOLDER = "plugin";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const { spec, files } = scaffold({
  owner: "Muster",
  description: "Four agents and a guard that keeps delegation cheap",
});
const plan = [
  ...planFiles(FOLDER, files),
  ...planFiles(".", {
    ".claude-plugin/marketplace.json": jsonFile(marketplaceManifest(spec, "muster", `./${FOLDER}`)),
  }),
];
const stale = plan.filter(({ status }) => status !== "unchanged");
const extra = (fs.existsSync(FOLDER) ? fs.readdirSync(FOLDER, { recursive: true, encoding: "utf8" }) : [])
  .map((name) => path.join(FOLDER, name))
  .filter((file) => !fs.lstatSync(file).isDirectory() && !plan.some((planned) => planned.path === file));

if (process.argv.includes("--check")) {
  for (const { path, status } of stale) print(`${path} is ${status === "created" ? "missing" : "out of date"}`);
  for (const file of extra) print(`${file} is not generated`);
  if (stale.length + extra.length > 0) {
    tell(`Run "deno task plugin" and commit the result.`);
    process.exitCode = 1;
  }
} else {
  writePlan(stale);
  for (const file of extra) {
    fs.rmSync(file);
    print(`removed   ${file}`);
  }
}

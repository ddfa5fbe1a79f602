import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "muster-test-")));
globalThis.addEventListener("unload", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** A new folder holding these files (text, or a value to write as JSON). It is removed when the tests end. */
export function folderWith(files = {}) {
  const folder = fs.mkdtempSync(path.join(scratch, "t-"));
  for (const [name, body] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), typeof body === "string" ? body : JSON.stringify(body, null, 2));
  }
  return folder;
}

/** The command that starts the CLI. */
export const MUSTER = [
  Deno.execPath(),
  "run",
  "-A",
  "--quiet",
  "--config",
  path.join(ROOT, "deno.json"),
  path.join(ROOT, "generator/main.ts"),
];

/** Runs the CLI as a process, with no terminal. */
export function muster(args, { cwd = scratch, env = {}, input = undefined } = {}) {
  const { status, stdout, stderr } = spawnSync(MUSTER[0], [...MUSTER.slice(1), ...args], {
    input,
    cwd,
    env: { ...Deno.env.toObject(), ...env },
    encoding: "utf8",
  });
  return { code: status, stdout, stderr };
}

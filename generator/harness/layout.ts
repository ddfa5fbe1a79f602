import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../../core/base/mod.ts";
import type { Setup } from "../../core/queries/mod.ts";

/** Makes the folder that the sandbox has as `/case`. */
export function layOut(root: string, { copy = {}, files = {} }: Setup): void {
  for (const name of ["project", "home", "managed", "out"]) fs.mkdirSync(path.join(root, name), { recursive: true });
  for (const [name, folder] of Object.entries(copy)) copyInto(placeFor(root, name), fs.realpathSync(folder));
  for (const [name, body] of Object.entries(files)) {
    const file = placeFor(root, name);
    const text = typeof body === "string" ? body : JSON.stringify(body, null, 2);
    fs.rmSync(file, { force: true });
    fs.writeFileSync(file, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** A path whose folders exist. None of them may be a copied link, which could lead out of the scratch folder. */
function placeFor(root: string, name: string): string {
  let folder = root;
  for (const part of path.dirname(name).split("/")) {
    folder = path.join(folder, part);
    if (part === ".." || fs.lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()) {
      throw new UsageError(`${name} leads out of the sandbox's folder`);
    }
    fs.mkdirSync(folder, { recursive: true });
  }
  return path.join(root, name);
}

/** Links stay links, and pipes and the like are left out. Folders get the default mode, so that they can be removed. */
function copyInto(to: string, from: string): void {
  fs.mkdirSync(to, { recursive: true });
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    const [source, copy] = [from, to].map((folder) => path.join(folder, entry.name));
    // Both may hold credentials.
    if (entry.name === ".git" || entry.name === ".npmrc") continue;
    if (entry.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(source), copy);
    else if (entry.isDirectory()) copyInto(copy, source);
    else if (entry.isFile()) fs.copyFileSync(source, copy);
  }
}

// Windows has no executable bit. What teammates on other platforms get is the mode in git's index.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { folded, normalize } from "../core/base/mod.ts";

/** By the root of a repository, the files that its index holds without the bit. */
const plainFiles = new Map<string, ReadonlySet<string>>();

/** Whether git's index gives a file the executable bit. For a file that git does not know, nothing shows that it lacks it. */
export function hasRunBitInIndex(file: string): boolean {
  const real = path.resolve(fs.existsSync(file) ? fs.realpathSync(file) : file);
  for (let folder = path.dirname(real);; folder = path.dirname(folder)) {
    if (!plainFiles.has(folder) && fs.existsSync(path.join(folder, ".git"))) {
      plainFiles.set(folder, plainFilesIn(folder));
    }
    const plain = plainFiles.get(folder);
    if (plain) return !plain.has(folded(normalize(path.relative(folder, real))));
    if (folder === path.dirname(folder)) return true;
  }
}

function plainFilesIn(root: string): Set<string> {
  const { stdout } = spawnSync("git", ["ls-files", "--stage", "-z"], {
    cwd: root,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const rows = (stdout ?? "").split("\0").filter((row) => row.startsWith("100644 "));
  return new Set(rows.map((row) => folded(row.slice(row.indexOf("\t") + 1))));
}

// What the commands that take many projects share.
import os from "node:os";
import process from "node:process";
import { UsageError } from "../core/base/mod.ts";
import { Entry, foldersMatching, isGlob, realPath } from "../core/source/mod.ts";
import { absolute, disk } from "./disk.ts";

/** Whether an argument is a glob. The name of a folder that exists is not. */
export function isPattern(argument: string): boolean {
  return isGlob(argument) && disk.stat(absolute(argument))?.kind !== "directory";
}

/** The projects that folders and globs name, each once. Files are left out, since a shell's `*` matches them too. */
export function projectsOf(args: readonly string[]): string[] {
  const cwd = Entry.open(disk, absolute("."));
  const named = args.flatMap((argument) => {
    if (!isPattern(argument)) return [cwd.at(absolute(argument))].filter(({ isFile }) => !isFile);
    // In quotes, the shell leaves `~` alone too.
    const glob = argument.replace(/^~(?=[/\\])/, () => os.homedir());
    const found = foldersMatching(cwd, process.platform === "win32" ? glob.replaceAll("\\", "/") : glob);
    if (found.length === 0) throw new UsageError(`no folder matches ${argument}`);
    return found;
  });
  if (named.length === 0) throw new UsageError(`${args[0]} is not a folder`);
  const seen = new Set<string>();
  return named.filter((folder) => seen.size < seen.add(realPath(folder)).size).map(({ path }) => path);
}

/** Does a job for each project, with a count on a terminal meanwhile. `report` may print. */
export function eachProject<T>(
  projects: readonly string[],
  job: (project: string) => T,
  report: (result: T) => void = () => {},
): T[] {
  const { stderr } = process;
  const show = (text: string): unknown =>
    stderr.isTTY && process.env.TERM !== "dumb" && stderr.write(`\r\x1b[K${text}`);
  return projects.map((project, index) => {
    show(`Project ${index + 1} of ${projects.length}`);
    let result: T;
    try {
      result = job(project);
    } finally {
      show("");
    }
    report(result);
    return result;
  });
}

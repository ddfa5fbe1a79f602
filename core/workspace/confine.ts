import { isWithin, relative } from "../base/path.ts";
import type { Entry } from "../source/entry.ts";
import { realPath } from "../source/real_path.ts";

/** Why nothing may be written at a path in a folder, if that is so. A file that is itself a link is followed. */
export function placeFault(folder: Entry, path: string): string | undefined {
  const file = folder.at(path);
  if (file === folder || !isWithin(folder.path, file.path)) return "it lies outside the plugin's folder";
  for (let above = file.parent!; above !== folder; above = above.parent!) {
    const name = relative(folder.path, above.path);
    if (above.stat && !above.isFolder) return `${name} is not a folder`;
    if (leadsOutside(folder, above)) return `${name} is a link that leads outside the plugin's folder`;
  }
  if (file.stat && !file.isFile) return "something other than a file is there";
  if (file.isFile && file.text === undefined) return `the file there cannot be read (${file.unreadable.get(file)})`;
}

/** Whether an entry is a link to somewhere outside a folder. */
export function leadsOutside(folder: Entry, { stat }: Entry): boolean {
  return stat?.link !== undefined && !isWithin(realPath(folder), stat.link);
}

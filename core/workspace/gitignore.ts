import { once } from "../base/once.ts";
import { relative } from "../base/path.ts";
import { gitignoreMatcher } from "../model/instructions/paths.ts";
import type { Entry } from "../source/entry.ts";

const matcherIn = once((folder: Entry) => gitignoreMatcher(folder.at(".gitignore").text?.split(/\r?\n/) ?? []));

/** Whether a `.gitignore` covers a path, so that it may exist for others although it does not here. */
export function isGitIgnored(entry: Entry): boolean {
  for (const folder of entry.parent?.upwards() ?? []) {
    if (matcherIn(folder)(relative(folder.path, entry.path))) return true;
    if (folder.at(".git").stat) break;
  }
  return false;
}

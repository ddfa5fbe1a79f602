import type { Entry } from "./entry.ts";

/** The root of the git repository that holds a path, if there is one. */
export function repositoryOf(entry: Entry): Entry | undefined {
  return [...entry.upwards()].find((folder) => folder.at(".git").stat);
}

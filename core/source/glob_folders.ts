import { globTest } from "../syntax/glob.ts";
import type { Entry } from "./entry.ts";

/** Whether a path has a character that makes it a glob. */
export function isGlob(path: string): boolean {
  return /[*?[{]/.test(path);
}

/**
 * The folders that a glob matches, from `start` unless it is absolute. As in a shell, a wildcard matches no leading dot.
 * `**` enters neither links nor `node_modules`.
 */
export function foldersMatching(start: Entry, glob: string): Entry[] {
  const parts = glob.split("/");
  let found = [start];
  for (const [index, part] of parts.entries()) {
    if (!isGlob(part)) {
      // With its slash, the first part of an absolute path is a root.
      found = found.map((folder) => folder.at(index === 0 ? `${part}/` : part || "."));
      continue;
    }
    const matches = globTest(part);
    const isWanted = ({ name }: Entry): boolean => (part.startsWith(".") || !name.startsWith(".")) && matches(name);
    found = found.flatMap((folder) => {
      if (part === "**") return withSubfolders(folder);
      return folder.at(part).isFolder ? [folder.at(part)] : folder.children.filter(isWanted);
    });
  }
  return [...new Set(found)].filter(({ isFolder }) => isFolder);
}

function withSubfolders(folder: Entry): Entry[] {
  const inner = folder.children.filter((child) =>
    !child.name.startsWith(".") && child.name !== "node_modules" && child.isFolder && !child.stat!.link
  );
  return [folder, ...inner.flatMap(withSubfolders)];
}

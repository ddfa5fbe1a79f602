import type { Entry } from "./entry.ts";

/** An entry's path with every link followed. */
export function realPath(entry: Entry): string {
  // The root of a drive has a parent, but no name.
  const isTop = !entry.parent || entry.name === "";
  return entry.stat?.link ?? (isTop ? entry.path : `${realPath(entry.parent!).replace(/\/$/, "")}/${entry.name}`);
}

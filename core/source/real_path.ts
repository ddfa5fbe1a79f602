import type { Entry } from "./entry.ts";

/** An entry's path with every link followed. */
export function realPath(entry: Entry): string {
  return entry.stat?.link ?? (entry.parent ? `${realPath(entry.parent).replace(/\/$/, "")}/${entry.name}` : entry.path);
}

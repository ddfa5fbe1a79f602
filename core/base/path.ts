// Paths in the core always use forward slashes, and those given to a source are absolute.
import { isAbsolute, relative } from "pathe";

export { basename, dirname, extname, isAbsolute, join, normalize, relative, resolve } from "pathe";

/** Whether `path` is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith("../") && !isAbsolute(way);
}

/** A path as reports show it: relative to `folder` when it lies inside, else absolute. */
export function displayPath(folder: string, path: string): string {
  return isWithin(folder, path) ? relative(folder, path) || "." : path;
}

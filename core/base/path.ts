// Paths in the core always use forward slashes, and those given to a source are absolute.
import { dirname as folderOf, isAbsolute, relative as wayBetween, resolve as resolved } from "pathe";

export { basename, extname, isAbsolute, join, normalize } from "pathe";

const NOT_NORMAL = /(?:^|\/)\.{0,2}(?:\/|$)|\\/;

const DRIVE_ROOT = /^[a-z]:\/$/i;

/** The absolute path that some parts lead to. The library would let `..` climb out of a drive. */
export function resolve(...parts: string[]): string {
  const start = parts.findLastIndex((part) => isAbsolute(part));
  if (parts[start]?.[1] !== ":" || !/^[a-z]/i.test(parts[start])) return resolved(...parts);
  return parts[start].slice(0, 2).toUpperCase() + resolved(parts[start].slice(2), ...parts.slice(start + 1));
}

/** The folder that holds a path. A root, also a drive's, is its own. */
export function dirname(path: string): string {
  return DRIVE_ROOT.test(path) ? path : folderOf(path);
}

/** The way from a folder to a path. A walk asks this for every folder, so a path that lies plainly below is only cut. */
export function relative(folder: string, path: string): string {
  const rest = path[folder.length] === "/" && path.startsWith(folder) ? path.slice(folder.length + 1) : "";
  return NOT_NORMAL.test(rest) ? wayBetween(folder, path) : rest;
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith("../") && !isAbsolute(way);
}

/** A path as reports show it: relative to `folder` when it lies inside, else absolute. */
export function displayPath(folder: string, path: string): string {
  return isWithin(folder, path) ? relative(folder, path) || "." : path;
}

/** What follows a person's home folder in a full path on any platform, or `undefined` for a path outside one. */
export function belowHome(path: string): string | undefined {
  return /^(?:\/home\/(?!linuxbrew|node\/|vscode\/)|(?:[a-z]:)?\/Users\/(?!Shared\/|Public\/))[^/]+\/?(.*)/i
    .exec(path.replaceAll("\\", "/"))?.[1];
}

/** A name in the form in which a case-insensitive disk compares it. */
export function folded(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

// A baseline's paths start from the folder that was checked when it was written, and it does not say which that was.
import { displayPath, resolve } from "../base/path.ts";
import { isRecord, textAt } from "../base/values.ts";
import type { Entry } from "../source/entry.ts";
import type { Baseline } from "./baseline.ts";
import { isNamedIn } from "./scopes.ts";

/** Of the working folder and those above the named paths, the one in which most of a baseline's files exist. */
export function baselineFolder({ entries }: Baseline, working: Entry, named: readonly Entry[]): Entry {
  const files = [...new Set(entries.flatMap((entry) => textAt(entry, "file") ?? []))];
  const folders = [...new Set([working, ...named.flatMap((path) => [...path.upwards()])])].filter((it) => it.isFolder);
  const existing = folders.map((folder) => files.filter((file) => folder.at(file).stat).length);
  return folders[existing.indexOf(Math.max(...existing))];
}

/** A baseline whose paths started from one folder, with paths that start from another. */
export function movedBaseline(baseline: Baseline, from: string, to: string): Baseline {
  const entries = baseline.entries.filter(isRecord)
    .map((entry) => ({ ...entry, file: displayPath(to, resolve(from, textAt(entry, "file") ?? "")) }));
  return { ...baseline, entries };
}

/** The entries of a baseline that are about other files than the named ones. */
export function entriesOutside({ entries }: Baseline, folder: Entry, named: readonly Entry[]): unknown[] {
  const isNamed = isNamedIn({ only: named });
  return entries.filter((entry) => !isNamed(folder.at(textAt(entry, "file") ?? "")));
}

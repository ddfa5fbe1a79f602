import { UsageError } from "../errors.ts";
import { parseTarget } from "../releases/target.ts";
import type { Files } from "../scaffold/files.ts";
import { HOOKS_FILE } from "../scaffold/hooks.ts";
import { hashOf } from "../scaffold/lock.ts";
import { MANIFEST_FILE, pluginManifest } from "../scaffold/manifests.ts";
import type { Entry } from "../source/entry.ts";
import type { Spec } from "../spec/spec.ts";
import { compareText, isRecord } from "../values.ts";
import { ownJson } from "./own_json.ts";

/**
 * Refuses unless each derived file takes an empty place, or that of a file whose whole content the spec holds.
 * `earlier` is what a run that was cut short may have written.
 */
export function refuseUnlessRoom(folder: Entry, spec: Spec, derived: Files, earlier: Files): void {
  const held: Readonly<Record<string, (own: Record<string, unknown>) => boolean>> = {
    [MANIFEST_FILE]: (own) => same(own, pluginManifest(spec, parseTarget(spec.target))),
    [HOOKS_FILE]: (own) => same({ hooks: {}, ...own }, { ...spec.hooksFile, hooks: spec.hooks }),
  };
  const problems = Object.entries(derived).flatMap(([path, text]) => {
    const file = folder.at(path);
    const way = [...file.upwards()].slice(0, path.split("/").length);
    const link = way.find(({ stat }) => stat?.link);
    if (link) return `${link.path} is a symbolic link, and what it leads to may serve others too: put a copy there`;
    const blocker = way.slice(1).find(({ stat, isFolder }) => stat && !isFolder);
    if (blocker) return `${blocker.path} is where a folder must go: rename it`;
    const isDerived = file.text !== undefined && [text, earlier[path] ?? text].map(hashOf).includes(hashOf(file.text));
    if (!file.stat || isDerived) return [];
    if (!held[path]) return `${file.path} is where a derived file must go: rename it, and whatever refers to it`;
    return held[path](ownJson(file)!) ? [] : `${file.path} holds something that muster.yaml does not: make them agree`;
  });
  if (problems.length > 0) throw new UsageError(`${[...new Set(problems)].join("; ")}. Nothing was written.`);
}

function same(a: unknown, b: unknown): boolean {
  const ordered = (_: string, value: unknown): unknown =>
    isRecord(value)
      ? Object.fromEntries(Object.entries(value).filter(([, v]) => v !== null).sort(([a], [b]) => compareText(a, b)))
      : value;
  return JSON.stringify(a, ordered) === JSON.stringify(b, ordered);
}

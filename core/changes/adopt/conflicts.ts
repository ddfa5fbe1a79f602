import { UsageError } from "../../base/errors.ts";
import { compareText, isRecord } from "../../base/values.ts";
import { HOOKS_FILE } from "../../generate/derived/hooks.ts";
import { MANIFEST_FILE, pluginManifest } from "../../generate/derived/manifests.ts";
import { SERVERS_FILE } from "../../generate/derived/servers.ts";
import type { Files } from "../../generate/files.ts";
import { hashOf } from "../../generate/lock.ts";
import { type Spec, specTarget } from "../../generate/spec/spec.ts";
import type { Entry } from "../../source/entry.ts";
import { ownJson } from "./own_json.ts";
import { serversIn } from "./policy_keys.ts";

/**
 * Refuses unless each derived file is new, or replaces a file whose whole content is in the spec.
 * `earlier` is what an interrupted run may have written.
 */
export function refuseConflicts(folder: Entry, spec: Spec, derived: Files, earlier: Files): void {
  const isInSpec: Readonly<Record<string, (own: Record<string, unknown>) => boolean>> = {
    [MANIFEST_FILE]: (own) => same(own, pluginManifest(spec, specTarget(spec))),
    [HOOKS_FILE]: (own) => same({ hooks: {}, ...own }, { ...spec.hooksFile, hooks: spec.hooks }),
    [SERVERS_FILE]: (own) => same(serversIn(own), spec.mcp),
  };
  const problems = Object.entries(derived).flatMap(([path, text]) => {
    const file = folder.at(path);
    const way = [...file.upwards()].slice(0, path.split("/").length);
    const link = way.find(({ stat }) => stat?.link);
    if (link) {
      return `${link.path} is a symbolic link, and its target may be used elsewhere too: replace the link with a copy`;
    }
    const blocker = way.slice(1).find(({ stat, isFolder }) => stat && !isFolder);
    if (blocker) return `${blocker.path} is where a folder must go: rename it`;
    const isDerived = file.text !== undefined && [text, earlier[path] ?? text].map(hashOf).includes(hashOf(file.text));
    if (!file.stat || isDerived) return [];
    if (!isInSpec[path]) return `${file.path} is where a derived file must go: rename it, and whatever refers to it`;
    return isInSpec[path](ownJson(file)!)
      ? []
      : `${file.path} contains something that muster.yaml does not: make them agree`;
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

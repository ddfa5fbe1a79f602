import { managedRecordsIn, placesOf } from "../../generate/apply_places.ts";
import { readRecord, type Setting, tryReadRecord } from "../../generate/apply_record.ts";
import type { Spec } from "../../generate/spec/spec.ts";
import { userFolder } from "../../model/config_folder.ts";
import { foundPlugins } from "../../model/plugins/installed.ts";
import type { SessionOptions } from "../../model/session/options.ts";
import { settingsLayers } from "../../model/settings/settings.ts";
import type { Entry } from "../../source/entry.ts";
import type { Release } from "../../tables/releases/release.ts";
import { specIn } from "../../workspace/stated_target.ts";

/** A plugin that `doctor` examines. */
export interface DoctorSubject {
  readonly name: string;
  /** Absent when its files are not on this machine. */
  readonly files?: { readonly folder: Entry; readonly spec: Spec };
  /** What `apply` recorded for it. It stands in for the policy when the files are absent. */
  readonly applied: readonly Setting[];
  /** Whether it was applied to managed settings. */
  readonly isManaged: boolean;
}

/** The nearest folder with a `.claude/` or a repository, else `cwd`. A home's `.claude/` does not make a project. */
export function enclosingProject(cwd: Entry, homes: readonly string[], plugin?: Entry): Entry {
  const isProject = (folder: Entry) =>
    !homes.includes(folder.path) && (folder.at(".claude").isFolder || (folder !== plugin && folder.at(".git").stat));
  return [...cwd.upwards()].find(isProject) ?? cwd;
}

/** The plugin in `given`. Without it, Muster's plugins that were applied to a project, in any scope, or that it enables. */
export function doctorSubjects(
  project: Entry,
  options: SessionOptions,
  release: Release,
  given?: Entry,
): DoctorSubject[] {
  const user = userFolder(project, options);
  const managed = options.managed === undefined ? [] : managedRecordsIn(project.at(options.managed)).map(tryReadRecord);
  const places = [placesOf("project", project), placesOf("local", project), ...user ? [placesOf("user", user)] : []];
  const records = [...managed, ...given ? [] : places.map(({ record }) => readRecord(record))];
  const recorded = records.flatMap(({ plugins }) => plugins);
  const found = foundPlugins(project, options, settingsLayers(project, options, release), release);
  const folders = given ? [given] : [
    ...[...found.plugins, ...found.pending.map(({ plugin }) => plugin)].map(({ folder }) => folder),
    ...recorded.flatMap(({ folder }) => folder === undefined ? [] : [project.at(folder)]),
  ];
  const present = folders.flatMap((folder) => {
    const spec = specIn(folder);
    return spec ? [{ folder, spec }] : [];
  });
  const names = new Set([...present.map(({ spec }) => spec), ...given ? [] : recorded].map(({ name }) => name));
  return [...names].map((name) => ({
    name,
    files: present.find(({ spec }) => spec.name === name),
    applied: records.flatMap(({ claims }) => claims).filter(({ plugin }) => plugin === name),
    isManaged: managed.some(({ plugins }) => plugins.some((plugin) => plugin.name === name)),
  }));
}

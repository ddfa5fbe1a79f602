import { asText, textAt, valueAt } from "../../../base/values.ts";
import { placesOf } from "../../../generate/apply_places.ts";
import { tryReadRecord } from "../../../generate/apply_record.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { CONCURRENCY_VARIABLE, DEPTH_VARIABLE } from "../../../tables/gates/limits.ts";
import { specIn } from "../../../workspace/stated_target.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { json, SETTINGS } from "../_examples.ts";

/** The value that a settings file gives a variable, as the text that a session sees. */
export function writtenVariable({ json }: SettingsFile, name: string): string | undefined {
  const value = valueAt(json.value, "env", name);
  return typeof value === "number" || typeof value === "boolean" ? String(value) : textAt(value);
}

/** Whether Muster wrote a variable, from a spec: its author was told then where it is ignored. */
export function comesFromSpec(settings: SettingsFile, name: string, { specFolders }: Workspace): boolean {
  const { project } = settings;
  if (!project) return specFolders.includes(settings.file.parent!.parent!);
  const applied = (["project", "local"] as const).map((scope) => placesOf(scope, project))
    .filter((places) => places.settings === settings.file).flatMap(({ record }) => tryReadRecord(record).claims);
  const written = writtenVariable(settings, name);
  if (applied.some(({ path, value }) => path[0] === "env" && path[1] === name && value === written)) return true;
  return specFolders.some((folder) => {
    const spec = specIn(folder);
    const values = spec &&
      { ...spec.env, [DEPTH_VARIABLE]: spec.limits.depth, [CONCURRENCY_VARIABLE]: spec.limits.concurrent };
    return asText(valueAt(values, name)) === written;
  });
}

/** The files of an example whose settings set these variables. */
export function withVariables(env: Readonly<Record<string, string>>): Record<string, string> {
  return { [SETTINGS]: json({ env }) };
}

import { displayPath } from "../../base/path.ts";
import { valueAt } from "../../base/values.ts";
import { policySettings } from "../../generate/derived/settings.ts";
import { SPEC_FILE } from "../../generate/spec/spec.ts";
import type { Surroundings } from "../../model/session/effective/context.ts";
import type { SessionOptions } from "../../model/session/options.ts";
import { resolveSession } from "../../model/session/session.ts";
import type { SettingsLayer } from "../../model/settings/settings.ts";
import type { Entry } from "../../source/entry.ts";
import { parseJson } from "../../syntax/json.ts";
import type { Release } from "../../tables/releases/release.ts";
import { specIn } from "../../workspace/stated_target.ts";

/** A folder on one release, as the source of a plan's defaults. */
export interface PlanFolder {
  readonly cwd: Entry;
  readonly options: SessionOptions;
  readonly release: Release;
  readonly session: Surroundings;
}

/** Opens a folder. The variables of its `muster.yaml` count as applied: below project settings, above the user's. */
export function planFolder(root: Entry, options: SessionOptions, release: Release): PlanFolder {
  const cwd = root.at(options.cwd ?? ".");
  const session = resolveSession(root, options, release);
  const policies = [".", ...options.pluginDirs ?? []].map((path) => cwd.at(path)).flatMap((folder): SettingsLayer[] => {
    const spec = specIn(folder);
    if (!spec) return [];
    const json = parseJson(JSON.stringify({ env: policySettings(spec).env }));
    return [{ layer: "project", file: folder.at(SPEC_FILE), json }];
  });
  const settings = [
    ...session.settings.filter(({ layer }) => layer !== "user"),
    ...policies,
    ...session.settings.filter(({ layer }) => layer === "user"),
  ];
  return { cwd, options, release, session: { ...session, settings, env: options.env } };
}

/** Where a setting that has a value is written, such as `in .claude/settings.json`. A variable's path starts with `env`. */
export function whereSet({ cwd, session }: PlanFolder, ...path: string[]): string {
  const layer = session.settings.find(({ json }) => valueAt(json.value, ...path) !== undefined);
  if (!layer) return "in the shell";
  if (!layer.file) return "in --settings";
  return `in ${displayPath(cwd.path, layer.file.path)}${layer.file.name === SPEC_FILE ? ", once applied" : ""}`;
}

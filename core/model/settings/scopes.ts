import type { Release } from "../../tables/releases/release.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import { projectSetsAutoMode, projectSetsBypassMode } from "../../tables/gates/settings.ts";
import type { SettingsScope } from "../../tables/settings_keys.ts";
import type { SettingsLayer } from "./files.ts";
import { writtenKeys } from "./keys.ts";

/** A setting that has no effect in the file where it stands. */
export interface OutOfScope {
  readonly path: readonly string[];
  /** Set when only this permission mode is ignored, and not the key. */
  readonly value?: string;
  /** Where it does take effect. None for a key of `~/.claude.json`. */
  readonly scopes: readonly SettingsScope[];
}

const OUTSIDE_PROJECTS: readonly SettingsScope[] = ["managed", "flag", "user"];
/** The permission modes that a project's settings can set only on some releases. */
export const MODE_GATES: ReadonlyMap<string, Gate<boolean>> = new Map([["auto", projectSetsAutoMode], [
  "bypassPermissions",
  projectSetsBypassMode,
]]);
const USER_VARIABLE = /^CLAUDE_CODE_(PROCESS_WRAPPER|SYNC_SKILLS|SYNC_PLUGINS|PLUGIN_CACHE_DIR|PLUGIN_SEED_DIR)$/;

/** The settings that a release does not take from this kind of file. Of nested ones, the outermost. */
export function outOfScope({ json, layer }: SettingsLayer, release: Release): OutOfScope[] {
  const found: OutOfScope[] = [];
  const isInProject = !OUTSIDE_PROJECTS.includes(layer);
  for (const { path, value, key } of writtenKeys(json)) {
    if (!key || found.some((outer) => outer.path.every((name, index) => name === path[index]))) continue;
    if (key.scopes && !key.scopes.includes(layer)) found.push({ path, scopes: key.scopes });
    else if (isInProject && key.path === "permissions.defaultMode") {
      const gate = MODE_GATES.get(value as string);
      if (gate && !release.read(gate)) found.push({ path, value: value as string, scopes: OUTSIDE_PROJECTS });
    } else if (isInProject && key.path === "env") {
      const names = Object.keys(value ?? {}).filter((name) => USER_VARIABLE.test(name));
      found.push(...names.map((name) => ({ path: [...path, name], scopes: OUTSIDE_PROJECTS })));
    }
  }
  return found;
}

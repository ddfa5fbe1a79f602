import { POLICY_FILE } from "../generate/derived/policy_files.ts";
import type { Plugin } from "../model/plugins/plugin.ts";
import type { Surroundings } from "../model/session/effective/context.ts";
import { settingsFile } from "../model/settings/files.ts";
import { readSettings } from "../model/settings/settings.ts";
import type { Entry } from "../source/entry.ts";
import type { Release } from "../tables/releases/release.ts";
import { specIn } from "../workspace/stated_target.ts";

/** A session as it would be after `apply` of a plugin's policy, and that policy's file. `undefined` if it has none. */
export function withPolicyApplied<S extends Surroundings>(
  session: S,
  { folder }: Plugin,
  release: Release,
): { session: S; file: Entry } | undefined {
  const [policy] = specIn(folder) ? settingsFile("project", folder.at(POLICY_FILE)) : [];
  if (!policy) return undefined;
  // `apply` writes into the project's settings, so managed, flag and local settings still come first.
  const stronger = session.settings.filter(({ layer }) => layer !== "project" && layer !== "user");
  const weaker = session.settings.filter((layer) => !stronger.includes(layer));
  const settings = [...stronger, ...readSettings([policy], release), ...weaker];
  return { session: { ...session, settings }, file: policy.file };
}

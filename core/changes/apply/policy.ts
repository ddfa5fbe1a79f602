import { UsageError } from "../../base/errors.ts";
import { MANAGED_FILE, POLICY_FILE } from "../../generate/derived/policy_files.ts";
import { settingNotes } from "../../generate/derived/settings.ts";
import { currentPolicy } from "../../generate/policy.ts";
import { type Spec, specTarget } from "../../generate/spec/spec.ts";
import type { Entry } from "../../source/entry.ts";
import type { Target } from "../../tables/releases/target.ts";
import { specIn } from "../../workspace/stated_target.ts";
import { blockBody } from "./instructions.ts";
import { refuseFlawed } from "./refusal.ts";

/** All that `apply` takes from a plugin. It is the same for every project. */
export interface Policy {
  readonly plugin: Entry;
  readonly spec: Spec;
  readonly target: Target;
  readonly settings: Record<string, unknown>;
  /** The text of its block in CLAUDE.md. */
  readonly body: () => string;
  readonly notes: readonly string[];
}

/** A plugin's policy for a scope. Throws a `UsageError` when it is stale, or a release of the target would ignore it. */
export function readPolicy(plugin: Entry, scope?: string): Policy {
  const spec = specIn(plugin);
  if (!spec) {
    throw new UsageError(
      `${plugin.path} has no muster.yaml with a name: give the plugin's folder after the project's. ` +
        "For several projects, put a glob in quotes",
    );
  }
  const path = scope === "managed" ? MANAGED_FILE : POLICY_FILE;
  const target = specTarget(spec);
  const settings = currentPolicy(plugin, spec, path);
  refuseFlawed(plugin.at(path).path, plugin.at(path).text!, target);
  let body: string | undefined;
  return {
    plugin,
    spec,
    target,
    settings,
    body: () => body ??= blockBody(plugin, spec),
    notes: settingNotes(spec, target),
  };
}

import { isRecord } from "../../base/values.ts";
import { unknownManifestKeysTolerated } from "../../tables/gates/manifest.ts";
import { everyRelease } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import type { Spec } from "../spec/spec.ts";

/** Where a folder keeps its marketplace. */
export const MARKETPLACE_FILE = ".claude-plugin/marketplace.json";

/** Where a plugin keeps its manifest. */
export const MANIFEST_FILE = ".claude-plugin/plugin.json";

/**
 * The content of `plugin.json`: the derived keys under those of the spec's `manifest`. `engines` is derived only if no
 * release of the target drops a plugin for that key.
 */
export function pluginManifest(spec: Spec, target: Target): Record<string, unknown> {
  const { name, version, description, owner, manifest = {} } = spec;
  const takesEngines = everyRelease(target, (release) => release.read(unknownManifestKeysTolerated));
  return withoutNulls({
    name,
    version,
    description,
    author: owner,
    ...(takesEngines && { engines: { "claude-code": `>=${target.from}` } }),
    ...manifest,
    ...(isRecord(manifest.author) && { author: withoutNulls({ ...owner, ...manifest.author }) }),
  });
}

/** Where the spec's `manifest` hides a key that people expect to take effect. */
export function manifestNotes({ manifest }: Spec): string[] {
  if (manifest?.version === undefined || manifest.version === null) return [];
  return ["`manifest.version` overrides `version`: raise that one, or remove it."];
}

function withoutNulls(record: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== null));
}

/** The content of a `marketplace.json` that offers one plugin, found at `source`. */
export function marketplaceManifest(spec: Spec, name = spec.name, source = "./"): Record<string, unknown> {
  const { description, owner } = spec;
  return { name, owner, metadata: { description }, plugins: [{ name: spec.name, source, description }] };
}

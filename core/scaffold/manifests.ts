import { unknownManifestKeysTolerated } from "../gates/manifest.ts";
import { everyRelease } from "../releases/spans.ts";
import type { Target } from "../releases/target.ts";
import type { Spec } from "../spec/spec.ts";

/** Where a folder keeps its marketplace. */
export const MARKETPLACE_FILE = ".claude-plugin/marketplace.json";

/** The content of `plugin.json`. It has `engines` only if no release of the target drops a plugin for that key. */
export function pluginManifest({ name, version, description, owner }: Spec, target: Target): Record<string, unknown> {
  const takesEngines = everyRelease(target, (release) => release.read(unknownManifestKeysTolerated));
  return {
    name,
    version,
    description,
    author: owner,
    ...(takesEngines && { engines: { "claude-code": `>=${target.from}` } }),
  };
}

/** The content of a `marketplace.json` that offers one plugin, found at `source`. */
export function marketplaceManifest(spec: Spec, name = spec.name, source = "./"): Record<string, unknown> {
  const { description, owner } = spec;
  return { name, owner, metadata: { description }, plugins: [{ name: spec.name, source, description }] };
}

import { once } from "../base/once.ts";
import { valueAt } from "../base/values.ts";
import { parseConfig, YamlError } from "../generate/spec/parse.ts";
import { type CheckConfig, type Spec, SPEC_FILE } from "../generate/spec/spec.ts";
import { readManifest } from "../model/plugins/manifest.ts";
import type { Entry } from "../source/entry.ts";
import type { Platform } from "../tables/releases/platforms.ts";
import {
  parseTarget,
  type Target,
  targetFrom,
  type TargetOptions,
  tryParseTarget,
  withSetting,
} from "../tables/releases/target.ts";

const readConfig = once((folder: Entry): Spec | CheckConfig | YamlError | undefined => {
  const file = folder.at(SPEC_FILE);
  if (file.text === undefined) {
    const reason = file.stat && (file.unreadable.get(file) ?? "it is not a regular file");
    return reason === undefined ? undefined : new YamlError(`cannot read ${file.path}: ${reason}`, reason);
  }
  try {
    return parseConfig(file.text, file.path);
  } catch (error) {
    if (error instanceof YamlError) return error;
    throw error;
  }
});

/** The `muster.yaml` of a folder, if it has one. Throws a `UsageError` when it is not valid. */
export function configIn(folder: Entry): Spec | CheckConfig | undefined {
  const config = readConfig(folder);
  if (config instanceof YamlError) throw config;
  return config;
}

/** What {@link configIn} would throw. */
export function configFault(folder: Entry): YamlError | undefined {
  const config = readConfig(folder);
  return config instanceof YamlError ? config : undefined;
}

/** The `muster.yaml` of a folder, if it describes a plugin. */
export function specIn(folder: Entry): Spec | undefined {
  const config = configIn(folder);
  return config && "name" in config ? config : undefined;
}

/** The target that a folder states: in `muster.yaml`, else in its manifest's `engines`. */
export function statedTarget(folder: Entry, options: TargetOptions = {}): Target | undefined {
  const query = configIn(folder)?.target;
  const target = query === undefined ? manifestTarget(folder) : parseTarget(query, options);
  return target &&
    withSetting(target, { platforms: options.platforms ?? statedPlatforms(folder), headless: options.headless });
}

/** The platforms in a folder's `muster.yaml`, if it is valid and has them. */
export function statedPlatforms(folder: Entry): readonly Platform[] | undefined {
  return configFault(folder) ? undefined : configIn(folder)?.platforms;
}

/**
 * The target of a question about some folders. Releases and platforms are settled apart: each is what the caller gives,
 * else what the first of the folders states. With no releases from either, it is `latest`.
 */
export function targetIn(
  folders: readonly Entry[],
  given: Target | string | undefined,
  options: TargetOptions = {},
): Target {
  const own = given === undefined ? undefined : targetFrom(given, options);
  const target = own ?? folders.map((folder) => statedTarget(folder, options)).find(Boolean) ??
    parseTarget("latest", options);
  return withSetting(target, {
    platforms: options.platforms ?? own?.platforms ?? folders.map(statedPlatforms).find(Boolean),
  });
}

/** The target in the `engines` of a folder's manifest. */
export function manifestTarget(folder: Entry): Target | undefined {
  const range = valueAt(readManifest(folder).json?.value, "engines", "claude-code");
  if (typeof range !== "string") return undefined;
  const note = `engines["claude-code"] is ${
    JSON.stringify(range)
  }, which holds no known release, so the target is latest.`;
  return tryParseTarget(range) ?? { ...parseTarget("latest"), notes: [note] };
}

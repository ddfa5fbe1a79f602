import { UsageError } from "../../base/errors.ts";
import { code } from "../../base/text.ts";
import { entriesOf, isRecord, textAt } from "../../base/values.ts";
import { DOCTOR_COMMAND } from "../../generate/derived/doctor.ts";
import { HOOKS_FILE } from "../../generate/derived/hooks.ts";
import { keptNameFault } from "../../generate/spec/name.ts";
import { hookFlaws } from "../../model/hooks/flaws.ts";
import { jsonOf } from "../../model/parsed.ts";
import { declarationsOf } from "../../model/plugins/declared.ts";
import { readManifest } from "../../model/plugins/manifest.ts";
import type { Plugin } from "../../model/plugins/plugin.ts";
import { newestPluginSkills } from "../../model/skills/plugin_skills.ts";
import { exactVersion } from "../../tables/releases/semver.ts";
import { passes } from "../../tables/releases/spans.ts";
import { parseTarget } from "../../tables/releases/target.ts";
import { ownJson, refusal } from "./own_json.ts";

/** Keys of a spec, as they are to be written. */
export type SpecKeys = Record<string, unknown>;

/** The keys of a spec from which a plugin's present manifest is derived again, with nothing added or left out. */
export function manifestKeys({ folder, name }: Plugin): SpecKeys {
  const { file, json } = readManifest(folder);
  const written = ownJson(file);
  if (written && written.name !== name) {
    throw refusal(file, json!.valueExtent(["name"]).start, "the plugin has no `name`, so no release loads it");
  }
  const fault = keptNameFault(name);
  if (fault) throw json ? refusal(file, json.valueExtent(["name"]).start, fault) : new UsageError(fault);

  const { name: _, version, description, author, engines = null, ...others } = written ?? {};
  const isVersion = typeof version === "string" && exactVersion(version) === version;
  const isOwner = isRecord(author) && textAt(author, "name")?.trim();
  const isOwnerKey = ([key, value]: [string, unknown]) => ["name", "email"].includes(key) && typeof value === "string";
  const authorRest = entriesOf(author).filter((entry) => !isOwnerKey(entry));
  return {
    ...isVersion && { version },
    ...typeof description === "string" && { description },
    ...isOwner && { owner: Object.fromEntries(entriesOf(author).filter(isOwnerKey)) },
    manifest: {
      ...!isVersion && { version: version ?? null },
      ...typeof description !== "string" && { description: description ?? null },
      ...!isOwner && { author: isRecord(author) ? { name: null, ...author } : author ?? null },
      ...isOwner && authorRest.length > 0 && { author: Object.fromEntries(authorRest) },
      // Old releases drop a plugin for this key, so one that lacks it does not gain it.
      engines,
      ...others,
    },
  };
}

/** The keys of a spec that hold all of a plugin's `hooks/hooks.json`. Refuses hooks that do not run as written. */
export function hookKeys(plugin: Plugin): SpecKeys {
  const file = plugin.folder.at(HOOKS_FILE);
  const written = ownJson(file);
  if (!written) return {};
  const hookFile = { file, json: jsonOf(file)!, plugin };
  const [{ value: flaws }] = passes(parseTarget("latest"), (release) => hookFlaws(hookFile, release));
  // A name that Muster does not know may be a newer release's, and the spec can hold it.
  const flaw = flaws.find(({ unlisted, loses }) => !unlisted || loses !== "hook");
  if (flaw) throw refusal(file, flaw.extent.start, `${flaw.reason}; ${flaw.help}`);
  const { hooks, ...others } = written;
  return { hooks, ...Object.keys(others).length > 0 && { hooksFile: others } };
}

/** A name for Muster's doctor command, when the plugin has a command or skill of the usual one. */
export function doctorName(plugin: Plugin): string | undefined {
  const ids = newestPluginSkills(plugin).map(({ id }) => id.slice(plugin.name.length + 1));
  // The command also needs its file's name, and its key where the manifest's `commands` is an object.
  const files = plugin.folder.at("commands").children.map(({ name }) => name.replace(/\.md$/i, ""));
  const keys = declarationsOf(plugin, "commands").flatMap(({ value }) => entriesOf(value)).map(([key]) => key);
  const taken = new Set([...ids, ...files, ...keys].map((name) => name.toLowerCase()));
  if (!taken.has(DOCTOR_COMMAND)) return undefined;
  const other = `guard-${DOCTOR_COMMAND}`;
  if (taken.has(other)) {
    throw new UsageError(`the plugin has both ${code(DOCTOR_COMMAND)} and ${code(other)}; rename one`);
  }
  return other;
}

/**
 * Agent ids such as `kit:review:security`, and which agent a release finds under a name.
 *
 * @module
 */
import * as lookup from "../core/model/agents/lookup.ts";
import * as id from "../core/syntax/id.ts";
import type { ScopedId } from "../core/syntax/id.ts";
import type { Release } from "../core/tables/releases/release.ts";
import { asList, asString, asStrings, refuse, shaped } from "./_arguments.ts";
import { asRelease } from "./_releases.ts";

export { UsageError } from "../core/base/errors.ts";
export type { ScopedId } from "../core/syntax/id.ts";

/** An id as Claude Code spells it, with colons between its parts. */
export function formatId(parts: ScopedId): string {
  const { plugin, folders, name } = shaped<ScopedId>("{ plugin, folders, name }", "folders", "name")(parts, "id");
  return id.formatId({
    plugin: plugin === undefined ? undefined : asString(plugin, "id.plugin"),
    folders: asStrings(folders, "id.folders"),
    name: asString(name, "id.name"),
  });
}

/**
 * The id of a plugin's agent file. Nothing is lower-cased or trimmed.
 *
 * @param plugin The plugin's name.
 * @param path The file's path below `agents/`, with forward slashes.
 * @param name The frontmatter's `name`, which replaces the file's.
 */
export function idFromPath(plugin: string, path: string, name?: string): ScopedId {
  if (asString(plugin, "plugin").endsWith(".md") && !asString(path, "path").endsWith(".md")) {
    refuse("plugin", "the plugin's name, with the file's path after it", plugin);
  }
  return id.idFromPath(plugin, asString(path, "path"), asString(name ?? "", "name"));
}

/**
 * Splits an id at its colons. The text cannot show that a name contains a colon, so that part comes back as a folder.
 *
 * @throws {UsageError} when a part is empty.
 */
export function parseId(text: string): ScopedId {
  return id.parseId(asString(text, "text"));
}

/** Like {@link parseId}, but gives `undefined` when a part is empty. */
export function tryParseId(text: string): ScopedId | undefined {
  return id.tryParseId(asString(text, "text"));
}

/** Which of `ids` a release starts for `claude --agent NAME`, if any. */
export function lookUpAgentFlag(name: string, ids: readonly string[], release: Release | string): string | undefined {
  return lookup.lookUpAgentFlag(asString(name, "name"), asList(ids, "ids", asString), asRelease(release));
}

/** Which of `ids` a release starts when the Agent tool is called with this `subagent_type`, if any. */
export function lookUpSubagentType(
  type: string,
  ids: readonly string[],
  release: Release | string,
): string | undefined {
  return lookup.lookUpSubagentType(asString(type, "type"), asList(ids, "ids", asString), asRelease(release));
}

/** Which of `ids` was probably meant by a name that matches no agent. */
export function suggestId(name: string, ids: readonly string[]): string | undefined {
  return lookup.suggestId(asString(name, "name"), asList(ids, "ids", asString));
}

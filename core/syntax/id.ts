import { UsageError } from "../base/errors.ts";

/** An agent's identifier. A plugin agent's is `plugin:folder:name`; any other is its name alone. */
export interface ScopedId {
  /** The plugin's name. Absent for a project, user or built-in agent. */
  readonly plugin?: string;
  /** The folders below the plugin's `agents/`, outermost first. */
  readonly folders: readonly string[];
  /** The frontmatter's `name`, else the file's name without `.md`. */
  readonly name: string;
}

/**
 * The id of a plugin's agent file. Nothing is lower-cased, trimmed or slugged.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 * import { formatId } from "../../mod.ts";
 *
 * strictEqual(formatId(idFromPath("kit", "review/sec.md")), "kit:review:sec");
 * strictEqual(formatId(idFromPath("kit", "review/sec.md", "security")), "kit:review:security");
 * ```
 *
 * @param path The file's path below `agents/`, with forward slashes.
 * @param name The frontmatter's `name`, which replaces the file's.
 */
export function idFromPath(plugin: string, path: string, name?: string): ScopedId {
  const folders = path.split("/").filter((part) => part !== "" && part !== ".");
  const file = folders.pop() ?? "";
  return { plugin, folders, name: name || file.replace(/\.md$/, "") };
}

/** An id as Claude Code spells it. */
export function formatId({ plugin, folders, name }: ScopedId): string {
  return [...plugin === undefined ? [] : [plugin], ...folders, name].join(":");
}

/**
 * Splits an id at its colons. A name may itself hold a colon, which the text cannot show: it comes back as a folder.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 *
 * deepStrictEqual(parseId("kit:review:security"), { plugin: "kit", folders: ["review"], name: "security" });
 * deepStrictEqual(parseId("Explore"), { folders: [], name: "Explore" });
 * ```
 *
 * @throws {UsageError} when a part is empty.
 */
export function parseId(text: string): ScopedId {
  const id = tryParseId(text);
  if (!id) throw new UsageError(`cannot read the agent id ${JSON.stringify(text)}: one of its parts is empty`);
  return id;
}

/** Like {@link parseId}, but gives `undefined` instead of throwing. */
export function tryParseId(text: string): ScopedId | undefined {
  const parts = text.split(":");
  if (parts.includes("")) return undefined;
  const name = parts.pop()!;
  return parts.length === 0 ? { folders: [], name } : { plugin: parts[0], folders: parts.slice(1), name };
}

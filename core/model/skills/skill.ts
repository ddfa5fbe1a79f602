import type { Extent } from "../../base/position.ts";
import { scalarText } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import type { Fields } from "../../syntax/frontmatter.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Loaded, NotLoaded } from "../not_loaded.ts";
import { blockOf, frontmatterOf } from "../parsed.ts";
import type { Plugin } from "../plugins/plugin.ts";

/** Where a skill or command comes from. `added` is a directory given with `--add-dir`. */
export type SkillScope = "managed" | "user" | "project" | "added" | "plugin";

/** Where a skill or command is written. Claude Code treats the two alike once it has found them. */
export interface SkillSource {
  readonly kind: "skill" | "command";
  readonly scope: SkillScope;
  /** The manifest, for a command that has `content`. */
  readonly file: Entry;
  readonly plugin?: Plugin;
  /** The text of a command that has no Markdown file, and where it is defined. */
  readonly content?: { readonly text: string; readonly extent: Extent };
  /** Fields from the manifest, which win over the frontmatter. */
  readonly overrides?: Fields;
}

/** A skill or command that a release has loaded. */
export interface Skill extends SkillSource {
  /** The name that invokes it, without the `/`. */
  readonly id: string;
}

/** Why a skill or command does not load. */
export type SkillNotLoaded = NotLoaded<
  | "misplaced"
  | "unlisted"
  | "hidden"
  | "missing"
  | "unsupported"
  | "invalid"
  | "unreadable"
  | "shadowed"
  | "turned-off"
>;

/** A file that some release loads as a skill or command. */
export interface SkillFile extends SkillSource {
  load(release: Release): Skill | SkillNotLoaded;
}

/** What a search of some folders finds. */
export interface SkillSearch {
  readonly files: readonly SkillFile[];
  /** Files that look like a skill or command, and that no release loads. */
  readonly ignored: readonly SkillNotLoaded[];
}

/** The skill that a file gives on a release, if it loads. */
export function loadedSkill(file: SkillFile, release: Release): Skill | undefined {
  const result = file.load(release);
  return "id" in result ? result : undefined;
}

/** What a release makes of all that a search found. */
export function loadSkills({ files, ignored }: SkillSearch, release: Release): Loaded<Skill, SkillNotLoaded["kind"]> {
  const results = files.map((file) => file.load(release));
  return {
    loaded: results.filter((result) => "id" in result),
    notLoaded: [...results.filter((result) => "reason" in result), ...ignored],
  };
}

/** Several searches as one. */
export function together(searches: readonly Partial<SkillSearch>[]): SkillSearch {
  return {
    files: searches.flatMap(({ files = [] }) => files),
    ignored: searches.flatMap(({ ignored = [] }) => ignored),
  };
}

/** The value of a frontmatter key. A file that lacks the key is not parsed, and reads no gate. */
export function skillField({ file, content, overrides }: SkillSource, key: string, release: Release): unknown {
  if (overrides?.has(key) || content) return overrides?.get(key);
  return blockOf(file)?.text.includes(key) ? frontmatterOf(file, release).fields.get(key) : undefined;
}

/** The value of a frontmatter key as text, unless it is empty, a list or a map. */
export function skillText(skill: SkillSource, key: string, release: Release): string | undefined {
  return scalarText(skillField(skill, key, release)) || undefined;
}

/** The text that Claude gets when the skill is invoked, before anything is substituted. */
export function skillBody({ file, content }: SkillSource, release: Release): string {
  const { text = "" } = file;
  if (content) return content.text;
  return text.startsWith("\uFEFF") && frontmatterOf(file, release).reading === "absent"
    ? text
    : blockOf(file)?.body ?? text;
}

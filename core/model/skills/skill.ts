import type { Entry } from "../../source/entry.ts";
import type { Release } from "../../tables/releases/release.ts";
import { frontmatterOf } from "../parsed.ts";
import type { Plugin } from "../plugins/plugin.ts";

/** A skill or a command. Claude Code treats the two alike once it has found them. */
export interface Skill {
  /** The name that invokes it, without the `/`. */
  readonly id: string;
  readonly kind: "skill" | "command";
  readonly file: Entry;
  readonly plugin?: Plugin;
}

/** The value of a frontmatter key. A file that lacks the key is not parsed, and reads no gate. */
export function skillField({ file }: Skill, key: string, release: Release): unknown {
  return file.text?.includes(key) ? frontmatterOf(file, release).fields.get(key) : undefined;
}

/** The value of a frontmatter key as text, unless it is empty, a list or a map. */
export function skillText(skill: Skill, key: string, release: Release): string | undefined {
  const value = skillField(skill, key, release);
  return typeof value === "object" || value === undefined || value === "" ? undefined : String(value);
}

/** Whether the skill has `disable-model-invocation: true`. */
export function isUserOnly(skill: Skill, release: Release): boolean {
  return skillText(skill, "disable-model-invocation", release) === "true";
}

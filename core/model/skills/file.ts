import type { Release } from "../../tables/releases/release.ts";
import { unreadable } from "../agents/agent.ts";
import type { Skill, SkillFile, SkillNotLoaded, SkillSource } from "./skill.ts";

/** The id that a release gives a file, or why it does not look at the file. */
export type Naming = (release: Release) => string | Omit<SkillNotLoaded, "file">;

/** A file that a search has found. A plugin's name is put before the id. */
export function skillFile(source: SkillSource, naming: Naming): SkillFile {
  const { file, plugin } = source;
  function load(release: Release): Skill | SkillNotLoaded {
    const name = naming(release);
    if (typeof name !== "string") return { file, ...name };
    if (file.text === undefined) return { ...unreadable(file), kind: "unreadable" };
    return { ...source, id: plugin ? `${plugin.name}:${name}` : name };
  }
  return { ...source, load };
}

import { code } from "../../base/text.ts";
import { oddPluginFlagsTolerated, oddSkillValuesTolerated } from "../../tables/gates/skills.ts";
import type { Release } from "../../tables/releases/release.ts";
import { unreadable } from "../agents/agent.ts";
import { fieldExtent, writtenField } from "../written_fields.ts";
import { BOOLEAN_KEYS } from "./fields.ts";
import { type Skill, skillField, type SkillFile, type SkillNotLoaded, type SkillSource } from "./skill.ts";

/** The id that a release gives a file, or why it does not look at the file. */
export type Naming = (release: Release) => string | Omit<SkillNotLoaded, "file">;

/** A file that a search has found. A plugin's name is put before the id. */
export function skillFile(source: SkillSource, naming: Naming): SkillFile {
  const { file, plugin } = source;
  function load(release: Release): Skill | SkillNotLoaded {
    const name = naming(release);
    if (typeof name !== "string") return { file, ...name };
    if (file.text === undefined) return { ...unreadable(file), kind: "unreadable" };
    return refusedValue(source, release) ?? { ...source, id: plugin ? `${plugin.name}:${name}` : name };
  }
  return { ...source, load };
}

// Old releases call string methods on these values, and skip the file when that throws.
function refusedValue(source: SkillSource, release: Release): SkillNotLoaded | undefined {
  const { file, plugin, kind } = source;
  const flags = !plugin ? [] : kind === "skill" ? BOOLEAN_KEYS : ["disable-model-invocation"];
  const key = ["model", ...flags].find((key) => {
    const written = writtenField(file, key)?.valueExtent;
    if (written && /^[a-z][\w-]*$/i.test(file.text!.slice(written.start, written.end))) return false;
    const value = skillField(source, key, release);
    if (!value || typeof value === "string") return false;
    return key === "model"
      ? !release.read(oddSkillValuesTolerated)
      : value !== true && !release.read(oddPluginFlagsTolerated);
  });
  if (key === undefined) return undefined;
  const expected = key === "model" ? "a string" : "`true` or `false`";
  return {
    file,
    kind: "invalid",
    reason: `its ${code(key)} is not ${expected}`,
    extent: fieldExtent(file, key),
    help: key === "model" ? "write a model's alias or id, such as `sonnet`" : `write ${expected}`,
  };
}

import template from "../../../templates/add/skill.md" with { type: "text" };
import { UsageError } from "../../base/errors.ts";
import { relative } from "../../base/path.ts";
import { code } from "../../base/text.ts";
import { fill } from "../../generate/files.ts";
import { newestPluginSkills } from "../../model/skills/plugin_skills.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import { stringify } from "../../syntax/yaml.ts";
import { requiredSpec } from "../sync/sync.ts";
import { type Addition, descriptionLine, requireName, requireNew } from "./addition.ts";

/** Options for {@link addSkill}. */
export interface AddSkillOptions {
  /** The plugin's folder. Default: `/`. */
  readonly dir?: string;
  /** When to use it. Default: a placeholder. */
  readonly description?: string;
}

/**
 * A new skill.
 *
 * @throws {UsageError} when the name is unusable or taken.
 */
export function addSkill(source: Source, name: string, { dir, description }: AddSkillOptions = {}): Addition {
  const folder = Entry.open(source, dir);
  const plugin = { folder, name: requiredSpec(folder).name };
  requireName(name, `the skill's name ${code(name)}`);
  const [id, path] = [`/${plugin.name}:${name}`, `skills/${name}/SKILL.md`];
  const other = newestPluginSkills(plugin).find((skill) => `/${skill.id}` === id && skill.file !== folder.at(path));
  if (other) {
    throw new UsageError(`${code(relative(folder.path, other.file.path))} is already ${code(id)}; choose another name`);
  }
  const summary = descriptionLine(description ?? `Our steps for ${name}. Use only when asked for by name.`);
  const text = fill(template, { frontmatter: stringify({ name }) + summary });
  requireNew(folder, path, text);
  return { files: { [path]: text }, path, id, notes: [] };
}

import type { ConfigFolder } from "../model/config_folder.ts";
import type { Plugin } from "../model/plugins/plugin.ts";
import { commandsIn, pluginSkills, skillsIn } from "../model/skills/folders.ts";
import type { Skill } from "../model/skills/skill.ts";

/** The skills and commands of these plugins and folders. */
export function skillsOf(plugins: readonly Plugin[], configFolders: readonly ConfigFolder[]): Skill[] {
  return [
    ...configFolders.flatMap(({ folder }) => [...skillsIn(folder.at("skills")), ...commandsIn(folder.at("commands"))]),
    ...plugins.flatMap(pluginSkills),
  ];
}

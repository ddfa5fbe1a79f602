import { once } from "../base/once.ts";
import type { ConfigFolder } from "../model/config_folder.ts";
import type { Plugin } from "../model/plugins/plugin.ts";
import { commandsIn, skillsIn } from "../model/skills/folders.ts";
import { pluginSkills } from "../model/skills/plugin_skills.ts";
import { loadSkills, type Skill, type SkillSearch, together } from "../model/skills/skill.ts";
import { byPrecedence } from "../model/skills/skills.ts";
import type { Entry } from "../source/entry.ts";
import { perRelease, type Release } from "../tables/releases/release.ts";

/** The skills and commands of one plugin, project or user, whose ids must differ. */
export interface SkillTree extends SkillSearch {
  /** The plugin's folder, or the one that has `skills/` and `commands/`. */
  readonly file: Entry;
  readonly plugin?: Plugin;
}

const treeOf = once((plugin: Plugin): SkillTree => ({ file: plugin.folder, plugin, ...pluginSkills(plugin) }));

/** The skills and commands of these plugins and folders, in the order of their precedence. */
export function skillTreesOf(plugins: readonly Plugin[], configFolders: readonly ConfigFolder[]): SkillTree[] {
  return [
    ...configFolders.map(({ scope, folder }) => {
      const file = scope === "managed" ? folder.at(".claude") : folder;
      return { file, ...together([skillsIn(file, scope), commandsIn(file.at("commands"), { scope })]) };
    }),
    ...plugins.map(treeOf),
  ];
}

/** The skills of one tree on a release, supposing that its plugin loads, and those that lose to another of the tree. */
export const loadedIn: (tree: SkillTree, release: Release) => ReturnType<typeof byPrecedence> = perRelease(
  (tree: SkillTree, release) => byPrecedence(loadSkills(tree, release).loaded),
);

/** The skills that a reference may name: those of all these trees. */
export const knownSkills: (trees: readonly SkillTree[], release: Release) => readonly Skill[] = perRelease(
  (trees: readonly SkillTree[], release) => trees.flatMap((tree) => loadedIn(tree, release).loaded),
);

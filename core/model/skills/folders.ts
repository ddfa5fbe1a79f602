import { code } from "../../base/text.ts";
import type { Entry } from "../../source/entry.ts";
import { realPath } from "../../source/real_path.ts";
import {
  commandsSkipNodeModules,
  pluginCommandsSkipNodeModules,
  syncedFolderReserved,
} from "../../tables/gates/skills.ts";
import { skillFile } from "./file.ts";
import { misnamedCommand, misnamedFolders, misplacedSkills } from "./misplaced.ts";
import { type SkillNotLoaded, type SkillScope, type SkillSearch, type SkillSource, together } from "./skill.ts";

/** The name of a skill's file. */
export const SKILL_FILE = "SKILL.md";

/** The skills in a project's or the user's `.claude/`, or in the managed one. */
export function skillsIn(config: Entry, scope: SkillScope): SkillSearch {
  const folder = config.at("skills");
  return {
    files: skillFilesIn(folder).map((file) => {
      const { name } = file.parent!;
      const reason = `Claude Code keeps the folder name ${code(name)} for skills from claude.ai`;
      return skillFile(
        { kind: "skill", scope, file },
        (release) =>
          /^synced$/i.test(name) && release.read(syncedFolderReserved)
            ? { kind: "unsupported", reason, help: "rename the folder" }
            : name,
      );
    }),
    ignored: [...misplacedSkills(folder), ...misnamedFolders(config)],
  };
}

/** The `SKILL.md` of each folder directly inside a folder. */
export function skillFilesIn(folder: Entry): Entry[] {
  return folder.children.filter((child) => child.isFolder).map((child) => child.at(SKILL_FILE))
    .filter((file) => file.isFile);
}

/** The commands in and below a folder. Each subfolder adds its name to the ids. */
export function commandsIn(top: Entry, source: Pick<SkillSource, "scope" | "plugin">): SkillSearch {
  const entered = new Set<string>();
  const isCommand = ({ name }: Entry): boolean => source.plugin ? /\.md$/i.test(name) : name.endsWith(".md");

  function command(file: Entry, parts: readonly string[]): Partial<SkillSearch> {
    const isVendored = parts.slice(0, -1).includes("node_modules");
    const found = skillFile(
      { ...source, kind: "command", file },
      (release) =>
        isVendored && release.read(source.plugin ? pluginCommandsSkipNodeModules : commandsSkipNodeModules)
          ? { kind: "unsupported", reason: "it lies in a node_modules folder", help: "move it out of that folder" }
          : parts.join(":"),
    );
    return { files: [found] };
  }

  function search(folder: Entry, parts: readonly string[]): SkillSearch {
    if (entered.has(realPath(folder))) return together([]);
    entered.add(realPath(folder));
    const files = folder.children.filter((child) => child.isFile);
    const below = folder.children.filter((child) => child.isFolder).map((child) =>
      search(child, [...parts, child.name])
    );
    const skill = files.find((file) => isCommand(file) && /^skill\.md$/i.test(file.name));
    const others = files.filter((file) => file !== skill).map((file) =>
      isCommand(file) ? command(file, [...parts, commandName(file)]) : { ignored: misnamedCommand(file) }
    );
    if (!skill) return together([...others, ...below]);

    // The folder is one skill. A plugin's search stops here, and a project's goes on into the subfolders.
    const lost = together([...others, ...source.plugin ? below : []]).files;
    return together([
      command(skill, parts.length > 0 ? parts : [folder.name]),
      { ignored: lost.map(({ file }) => hiddenBy(skill, file)) },
      ...source.plugin ? [] : below,
    ]);
  }
  return search(top, []);
}

/** The last part of the id of the command in a file. */
export function commandName(file: Entry): string {
  return file.name.replace(/\.md$/, "");
}

/** A file that does not load because a `SKILL.md` makes the folder above it one skill. */
export function hiddenBy(skill: Entry, file: Entry): SkillNotLoaded {
  const shown = code(`${skill.parent!.name}/${skill.name}`);
  return {
    file,
    kind: "hidden",
    reason: `${shown} makes that whole folder one skill`,
    help: `rename ${shown}, or move it into a folder of its own`,
  };
}

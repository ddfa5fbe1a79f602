import { once } from "../../base/once.ts";
import type { Entry } from "../../source/entry.ts";
import { realPath } from "../../source/real_path.ts";
import { declaredPaths } from "../plugins/declared.ts";
import type { Plugin } from "../plugins/plugin.ts";
import type { Skill } from "./skill.ts";

/** A plugin's commands and skills. The manifest's `commands` replaces the default folder, and its `skills` adds to it. */
export const pluginSkills: (plugin: Plugin) => readonly Skill[] = once((plugin: Plugin) => {
  const commands = declaredPaths(plugin, "commands");
  return [
    ...(commands.length > 0 ? commands : [plugin.folder.at("commands")])
      .flatMap((entry) => entry.isFile ? commandAt(entry) : commandsIn(entry)),
    ...[...new Set([plugin.folder.at("skills"), ...declaredPaths(plugin, "skills")])]
      .flatMap((entry) => entry.at("SKILL.md").isFile ? skillAt(entry) : skillsIn(entry)),
  ].map((skill) => ({ ...skill, id: `${plugin.name}:${skill.id}`, plugin }));
});

/** The skills in a `skills/` folder. */
export function skillsIn(folder: Entry): Skill[] {
  return folder.children.flatMap(skillAt);
}

/** The commands in and below a `commands/` folder. */
export function commandsIn(folder: Entry, prefix = "", entered = new Set<string>()): Skill[] {
  if (entered.has(realPath(folder))) return [];
  entered.add(realPath(folder));
  return folder.children.flatMap((child) =>
    child.isFolder ? commandsIn(child, `${prefix}${child.name}:`, entered) : commandAt(child, prefix)
  );
}

function skillAt(folder: Entry): Skill[] {
  const file = folder.at("SKILL.md");
  return file.isFile ? [{ id: folder.name, kind: "skill", file }] : [];
}

function commandAt(file: Entry, prefix = ""): Skill[] {
  return file.isFile && file.name.endsWith(".md")
    ? [{ id: prefix + file.name.slice(0, -".md".length), kind: "command", file }]
    : [];
}

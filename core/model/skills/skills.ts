import { valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import { realPath } from "../../source/real_path.ts";
import type { Fields } from "../../syntax/frontmatter.ts";
import { twinSkillsListed } from "../../tables/gates/listings.ts";
import type { Release } from "../../tables/releases/release.ts";
import { bodyOf } from "../instructions/imports.ts";
import type { NotLoaded } from "../not_loaded.ts";
import { frontmatterOf } from "../parsed.ts";
import { readManifest } from "../plugins/manifest.ts";
import type { Plugin } from "../plugins/plugin.ts";
import type { SessionOptions } from "../session/options.ts";

/** A skill, or a command, which a release treats alike. */
export interface Skill {
  readonly name: string;
  readonly file: Entry;
  readonly plugin?: string;
  readonly fields: Fields;
  readonly body: string;
}

type ShadowedSkill = NotLoaded<"shadowed"> & Pick<Skill, "name">;

type SkillFile = Pick<Skill, "name" | "file" | "plugin">;

/** The skills of a session, strongest first, and those that lose to another of the same name. */
export function sessionSkills(
  cwd: Entry,
  options: SessionOptions,
  plugins: readonly Plugin[],
  release: Release,
): { skills: Skill[]; shadowed: ShadowedSkill[] } {
  const folders = (paths: readonly (string | undefined)[]): Entry[] =>
    paths.flatMap((path) => path === undefined ? [] : [cwd.at(path).at(".claude")]);
  const own = folders([options.managed, options.home, ...projectFolders(cwd)]);
  const files: SkillFile[] = [
    ...[...own, ...folders(options.addDirs ?? [])].flatMap((folder) => skillsIn(folder.at("skills"))),
    ...own.flatMap((folder) => commandsIn(folder.at("commands"))),
    ...plugins.flatMap(pluginSkills),
  ];
  const skills: Skill[] = [];
  const shadowed: ShadowedSkill[] = [];
  const winners = new Map<string, Entry>();
  const seen = new Set<string>();
  for (const found of files) {
    const { name, file } = found;
    if (file.text === undefined || seen.has(realPath(file))) continue;
    seen.add(realPath(file));
    if (winners.has(name) && !release.read(twinSkillsListed)) {
      shadowed.push({
        name,
        file,
        kind: "shadowed",
        reason: `${winners.get(name)!.path} has the same name and takes its place`,
      });
      continue;
    }
    winners.set(name, file);
    skills.push({ ...found, fields: frontmatterOf(file, release).fields, body: bodyOf(file).trim() });
  }
  return { skills, shadowed };
}

/** Whether only a person can invoke a skill. */
export function isManual({ fields }: Skill): boolean {
  return String(fields.get("disable-model-invocation")) === "true";
}

function projectFolders(cwd: Entry): string[] {
  const above = [...cwd.upwards()];
  const top = above.findIndex((folder) => folder.at(".git").stat);
  return above.slice(0, top < 0 ? undefined : top + 1).map(({ path }) => path);
}

// A manifest's `skills` adds to the default folder, and its `commands` replaces it.
function pluginSkills({ folder, name: plugin }: Plugin): SkillFile[] {
  const declared = (key: string): Entry[] =>
    [valueAt(readManifest(folder).json?.value, key)].flat().filter((path) => typeof path === "string")
      .map((path) => folder.at(path));
  const commands = declared("commands");
  return [
    ...(commands.length > 0 ? commands : [folder.at("commands")])
      .flatMap((entry) => entry.isFile ? commandAt(entry) : commandsIn(entry)),
    ...[folder.at("skills"), ...declared("skills")]
      .flatMap((entry) => entry.at("SKILL.md").isFile ? skillAt(entry) : skillsIn(entry)),
  ].map(({ name, file }) => ({ name: `${plugin}:${name}`, file, plugin }));
}

function skillsIn(folder: Entry): SkillFile[] {
  return folder.children.flatMap(skillAt);
}

function skillAt(folder: Entry): SkillFile[] {
  return folder.at("SKILL.md").isFile ? [{ name: folder.name, file: folder.at("SKILL.md") }] : [];
}

function commandsIn(folder: Entry, prefix = "", entered = new Set<string>()): SkillFile[] {
  if (entered.has(realPath(folder))) return [];
  entered.add(realPath(folder));
  return folder.children.flatMap((child) =>
    child.isFolder ? commandsIn(child, `${prefix}${child.name}:`, entered) : commandAt(child, prefix)
  );
}

function commandAt(file: Entry, prefix = ""): SkillFile[] {
  return file.name.endsWith(".md") ? [{ name: prefix + file.name.slice(0, -".md".length), file }] : [];
}

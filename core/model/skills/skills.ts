import type { Entry } from "../../source/entry.ts";
import { realPath } from "../../source/real_path.ts";
import { twinSkillsListed } from "../../tables/gates/listings.ts";
import type { Release } from "../../tables/releases/release.ts";
import { userFolder } from "../config_folder.ts";
import type { Loaded, NotLoaded } from "../not_loaded.ts";
import type { Plugin } from "../plugins/plugin.ts";
import type { SessionOptions } from "../session/options.ts";
import { commandsIn, pluginSkills, skillsIn } from "./folders.ts";
import type { Skill } from "./skill.ts";

/** The skills and commands of a session, strongest first, and those that lose to another of the same name. */
export interface SessionSkills extends Loaded<Skill> {
  readonly notLoaded: readonly (NotLoaded & Pick<Skill, "id">)[];
}

/** Loads the skills and commands of a session on one release. */
export function sessionSkills(
  cwd: Entry,
  options: SessionOptions,
  plugins: readonly Plugin[],
  release: Release,
): SessionSkills {
  const folders = (paths: readonly (string | undefined)[]): Entry[] =>
    paths.flatMap((path) => path === undefined ? [] : [cwd.at(path).at(".claude")]);
  const own = [...folders([options.managed]), userFolder(cwd, options) ?? [], ...folders(projectFolders(cwd))].flat();
  const found = [
    ...[...own, ...folders(options.addDirs ?? [])].flatMap((folder) => skillsIn(folder.at("skills"))),
    ...own.flatMap((folder) => commandsIn(folder.at("commands"))),
    ...plugins.flatMap(pluginSkills),
  ];
  const loaded: Skill[] = [];
  const notLoaded: SessionSkills["notLoaded"][number][] = [];
  const winners = new Map<string, Entry>();
  const seen = new Set<string>();
  for (const skill of found) {
    const { id, file } = skill;
    if (file.text === undefined || seen.has(realPath(file))) continue;
    seen.add(realPath(file));
    if (winners.has(id) && !release.read(twinSkillsListed)) {
      const reason = `${winners.get(id)!.path} has the same name and takes precedence`;
      notLoaded.push({ id, file, kind: "shadowed", reason });
      continue;
    }
    winners.set(id, file);
    loaded.push(skill);
  }
  return { loaded, notLoaded };
}

function projectFolders(cwd: Entry): string[] {
  const above = [...cwd.upwards()];
  const top = above.findIndex((folder) => folder.at(".git").stat);
  return above.slice(0, top < 0 ? undefined : top + 1).map(({ path }) => path);
}

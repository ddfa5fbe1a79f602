import type { Entry } from "../../source/entry.ts";
import { realPath } from "../../source/real_path.ts";
import { BUILTIN_COMMANDS } from "../../tables/commands.ts";
import { skillOverridesSetting } from "../../tables/gates/listings.ts";
import { addedFoldersGiveCommands, skillsReplaceBuiltins } from "../../tables/gates/skills.ts";
import type { Release } from "../../tables/releases/release.ts";
import { userFolder } from "../config_folder.ts";
import type { Loaded } from "../not_loaded.ts";
import type { Plugin } from "../plugins/plugin.ts";
import type { SessionOptions } from "../session/options.ts";
import { setting, type SettingsLayer } from "../settings/settings.ts";
import { awaitedPaths, descriptionOf, displayNameOf, isSlashCommand, isUserOnly } from "./fields.ts";
import { commandsIn, skillsIn } from "./folders.ts";
import { pluginSkills } from "./plugin_skills.ts";
import { loadSkills, type Skill, type SkillNotLoaded, type SkillScope, together } from "./skill.ts";
import { pluginWorkflows, workflowsAt } from "./workflows.ts";

/** A skill or command as a session offers it. */
export interface SessionSkill extends Skill {
  /** What the `/` menu shows. */
  readonly displayName: string;
  /** Whether it is among the slash commands that the session lists at startup. */
  readonly invocable: boolean;
  /** Whether Claude is told of it at startup, and may invoke it. */
  readonly modelInvocable: boolean;
  /** What `skillOverrides` says of it. */
  readonly override?: string;
}

/** The skills and commands of a session, strongest first. */
export interface SessionSkills extends Loaded<SessionSkill> {
  /** `skill` is set for one that was read, and then lost to another or to a setting. */
  readonly notLoaded: readonly (SkillNotLoaded & { readonly skill?: Skill })[];
}

/** Loads the skills and commands of a session on one release. */
export function sessionSkills(
  cwd: Entry,
  options: SessionOptions,
  { plugins, settings }: { readonly plugins: readonly Plugin[]; readonly settings: readonly SettingsLayer[] },
  release: Release,
): SessionSkills {
  const folders = configFolders(cwd, options);
  const commands = folders.map(([scope, folder]) => commandsIn(folder.at("commands"), { scope }))
    .filter(({ files: [first] }) => first?.scope !== "added" || release.read(addedFoldersGiveCommands));
  const workflows = setting(settings, "disableWorkflows") === true ? [] : [
    ...(["project", "user"] as const).flatMap((wanted) => folders.filter(([scope]) => scope === wanted))
      .flatMap(([scope, folder]) => workflowsAt(folder.at("workflows"), { scope })),
    ...plugins.flatMap(pluginWorkflows),
  ];
  const found = loadSkills(
    together([...folders.map(([scope, folder]) => skillsIn(folder, scope)), ...commands, ...plugins.map(pluginSkills), {
      files: workflows,
    }]),
    release,
  );
  const { loaded, notLoaded } = byPrecedence(found.loaded);
  const offered = loaded.map((skill) => offer(skill, settings, release));
  const turnedOff = offered.filter(({ override }) => override === "off").map((skill) => (
    { skill, file: skill.file, kind: "turned-off", reason: "`skillOverrides` turns it off" } as const
  ));
  return {
    loaded: offered.filter(({ override }) => override !== "off"),
    notLoaded: [...found.notLoaded, ...notLoaded, ...turnedOff],
  };
}

/** Of skills with one id, the first wins. A file that is reached twice, as through a link, counts once. */
export function byPrecedence(
  skills: readonly Skill[],
): { loaded: Skill[]; notLoaded: (SkillNotLoaded & { readonly skill: Skill; readonly winner: Skill })[] } {
  const winners = new Map<string, Skill>();
  const seen = new Set<string>();
  const notLoaded = [];
  for (const skill of skills) {
    const { id, file, plugin } = skill;
    const identity = `${plugin ? id : ""}\0${realPath(file)}`;
    if (seen.has(identity)) continue;
    seen.add(identity);
    const winner = winners.get(id);
    const reason = `${winner?.file.path} has the same name and takes precedence`;
    if (winner) notLoaded.push({ skill, winner, file, kind: "shadowed", reason } as const);
    else winners.set(id, skill);
  }
  return { loaded: [...winners.values()], notLoaded };
}

/** Whether a skill takes the place of a built-in command that controls the session. */
export function replacesBuiltin({ id }: Skill, release: Release): boolean {
  return BUILTIN_COMMANDS.includes(id) && release.read(skillsReplaceBuiltins);
}

/** How a session with these settings offers a skill. */
export function offer(skill: Skill, settings: readonly SettingsLayer[], release: Release): SessionSkill {
  const written = skill.plugin ? undefined : setting(settings, "skillOverrides", skill.id);
  const override = typeof written === "string" && release.read(skillOverridesSetting) ? written : undefined;
  return {
    ...skill,
    displayName: displayNameOf(skill, release),
    invocable: isSlashCommand(skill, release),
    modelInvocable: override !== "user-invocable-only" && !isUserOnly(skill, release) &&
      descriptionOf(skill, release) !== undefined && !awaitedPaths(skill, release),
    override,
  };
}

function configFolders(cwd: Entry, options: SessionOptions): [SkillScope, Entry][] {
  const within = (scope: SkillScope, paths: readonly (string | undefined)[]): [SkillScope, Entry][] =>
    paths.flatMap((path) => path === undefined ? [] : [[scope, cwd.at(path).at(".claude")]]);
  const user = userFolder(cwd, options);
  const above = [...cwd.upwards()];
  const home = options.home === undefined ? -1 : above.indexOf(cwd.at(options.home));
  const belowHome = home < 0 ? above : above.slice(0, home);
  const top = belowHome.findIndex((folder) => folder.at(".git").stat);
  return [
    ...within("managed", [options.managed]),
    ...user ? [["user", user] as [SkillScope, Entry]] : [],
    ...within("project", belowHome.slice(0, top < 0 ? undefined : top + 1).map(({ path }) => path)),
    ...within("added", options.addDirs ?? []),
  ];
}

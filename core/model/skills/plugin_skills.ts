import { once } from "../../base/once.ts";
import { code } from "../../base/text.ts";
import { entriesOf, textAt, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import type { JsonPath } from "../../syntax/json.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import {
  declaredSkillsAdd,
  pluginRootAsSkillsPath,
  rootSkillLoads,
  skillIdsNormalised,
} from "../../tables/gates/skills.ts";
import { RELEASES } from "../../tables/releases/list.ts";
import { type Release, releaseAt } from "../../tables/releases/release.ts";
import {
  type Declaration,
  declarationsOf,
  declaredItems,
  isRefusedOutside,
  manifestDeclaration,
} from "../plugins/declared.ts";
import { entryLimitsSkills, someEntryLoadsSkill } from "../plugins/entry_components.ts";
import type { Plugin } from "../plugins/plugin.ts";
import { type Naming, skillFile } from "./file.ts";
import { commandName, commandsIn, hiddenBy, SKILL_FILE, skillFilesIn } from "./folders.ts";
import { insideManifestFolder, misnamedFolders, misplacedSkills } from "./misplaced.ts";
import {
  loadSkills,
  type Skill,
  type SkillFile,
  type SkillNotLoaded,
  type SkillSearch,
  type SkillSource,
  skillText,
  together,
} from "./skill.ts";

/** A path that a manifest or a marketplace entry names. */
interface NamedPath {
  readonly entry: Entry;
  readonly written: string;
  readonly declaration: Declaration;
  readonly path: JsonPath;
}

/** The keys of a command in a manifest, and the frontmatter keys that they stand for. */
const COMMAND_KEYS = {
  description: "description",
  argumentHint: "argument-hint",
  model: "model",
  allowedTools: "allowed-tools",
} as const;

/** A plugin's commands and skills. The manifest's `commands` replaces the default folder, and its `skills` adds to it. */
export const pluginSkills: (plugin: Plugin) => SkillSearch = once((plugin: Plugin) => {
  const { files, ignored } = together([
    commandsOf(plugin),
    skillsOf(plugin),
    { ignored: [...misnamedFolders(plugin.folder), ...insideManifestFolder(plugin.folder)] },
  ]);
  const found = new Set(files.filter(({ content }) => !content).map(({ file }) => file));
  const isNew = ({ file, extent }: SkillNotLoaded): boolean => {
    if (extent) return true;
    return !found.has(file) && Boolean(found.add(file));
  };
  return { files: files.map((file) => confined(file, plugin)), ignored: ignored.filter(isNew) };
});

function confined(skill: SkillFile, plugin: Plugin): SkillFile {
  const { file, content } = skill;
  if (content || file.path.startsWith(`${plugin.folder.path}/`)) return skill;
  const outside = { file, kind: "misplaced", reason: "it lies outside the plugin's folder" } as const;
  return { ...skill, load: (release) => isRefusedOutside(plugin, file, release) ? outside : skill.load(release) };
}

/** A plugin's skills and commands on the newest release, for commands that must not take a name twice. */
export function newestPluginSkills(plugin: Plugin): readonly Skill[] {
  return loadSkills(pluginSkills(plugin), releaseAt(RELEASES.at(-1)!)).loaded;
}

function commandsOf(plugin: Plugin): SkillSearch {
  const source = { scope: "plugin", plugin } as const;
  const standard = commandsIn(plugin.folder.at("commands"), source);
  const declarations = declarationsOf(plugin, "commands");
  if (declarations.length === 0) return standard;
  const { files, ignored } = together([
    // A file that is named, and also lies in a named folder, gets the id of the named file.
    ...namedPaths(plugin, "commands").toSorted((a, b) => Number(a.entry.isFolder) - Number(b.entry.isFolder)).map(
      (named) => {
        const { entry } = named;
        if (entry.isFolder) return commandsIn(entry, source);
        if (!entry.isFile) return { ignored: [missing(named)] };
        if (!entry.name.endsWith(".md")) return {};
        return { files: [skillFile({ ...source, kind: "command", file: entry }, () => commandName(entry))] };
      },
    ),
    ...declarations.flatMap((declaration) => inlineCommands(plugin, declaration)),
  ]);
  const isReplaced = manifestDeclaration(plugin, "commands") !== undefined;
  const unlisted = standard.files.filter(() => isReplaced).map(({ file }): SkillNotLoaded => ({
    file,
    kind: "unlisted",
    reason: "the plugin's `commands` replaces commands/, and does not list it",
    help: "add it to `commands`, or remove `commands` to load all of commands/",
  }));
  const firsts = new Map(
    [...isReplaced ? [] : standard.files, ...files].toReversed().map((found) => [found.content ?? found.file, found]),
  );
  return { files: [...firsts.values()].reverse(), ignored: [...ignored, ...unlisted] };
}

function inlineCommands(plugin: Plugin, declaration: Declaration): Partial<SkillSearch>[] {
  return entriesOf(declaration.value).map(([name, command]) => {
    const [written, text] = [textAt(command, "source"), textAt(command, "content")];
    const path = [...declaration.path, name];
    const overrides = new Map(
      Object.entries(COMMAND_KEYS).map(([key, field]) => [field, valueAt(command, key)] as const)
        .filter(([, value]) => value !== undefined),
    );
    const source = { kind: "command", scope: "plugin", plugin, overrides } as const;
    if (written !== undefined) {
      const entry = plugin.folder.at(written);
      return entry.isFile
        ? { files: [skillFile({ ...source, file: entry }, () => name)] }
        : { ignored: [missing({ entry, written, declaration, path: [...path, "source"] })] };
    }
    if (text === undefined) return {};
    const content = { text, extent: declaration.json.valueExtent(path) };
    return { files: [skillFile({ ...source, file: declaration.file, content }, () => name)] };
  });
}

function skillsOf(plugin: Plugin): SkillSearch {
  const [standard, rootFile] = [plugin.folder.at("skills"), plugin.folder.at(SKILL_FILE)];
  const named = namedPaths(plugin, "skills");
  const isDeclared = declarationsOf(plugin, "skills").length > 0;
  const sourceOf = (file: Entry): SkillSource => ({ kind: "skill", scope: "plugin", plugin, file });
  const namings = new Map<Entry, Naming>();
  const ignored: SkillNotLoaded[] = [];

  function search(folder: Entry): [Entry, Naming][] {
    const own = folder.at(SKILL_FILE);
    const inside = skillFilesIn(folder);
    if (own.isFile) {
      if (folder === standard) ignored.push(...inside.map((file) => hiddenBy(own, file)));
      return [[own, (release) => nameFromField(sourceOf(own), release)]];
    }
    if (folder !== plugin.folder) ignored.push(...misplacedSkills(folder, plugin.folder));
    return inside.map((file) => [file, (release) => normalised(file.parent!.name, release)]);
  }

  for (const path of named) {
    const { entry } = path;
    if (!entry.isFolder) ignored.push(missing(path));
    const reason = "this release refuses the plugin's own folder as a path in `skills`";
    for (const [file, naming] of entry.isFolder ? search(entry) : []) {
      const help = "move the skill to `skills/NAME/SKILL.md`";
      namings.set(file, entry === plugin.folder ? onlyWith(pluginRootAsSkillsPath, naming, reason, help) : naming);
    }
  }
  for (const [file, naming] of search(standard)) {
    const listed = namings.get(file);
    if (!manifestDeclaration(plugin, "skills")) {
      namings.set(file, plugin.entry && !listed ? unlessLimited(plugin, file, naming) : naming);
    } else if (listed) namings.set(file, (release) => sameOr(naming, listed, release));
    else {
      const reason = "on this release the plugin's `skills` replaces skills/, and does not list it";
      namings.set(file, onlyWith(declaredSkillsAdd, naming, reason, "add `./skills/` to `skills`"));
    }
  }
  if (rootFile.isFile && !namings.has(rootFile)) {
    const help = "move it to `skills/NAME/SKILL.md`";
    if (isDeclared || standard.stat) {
      const reason = "a SKILL.md in the plugin's own folder loads only when there is no skills/ and no `skills`";
      ignored.push({ file: rootFile, kind: "misplaced", reason, help });
    } else {
      const reason = "this release does not look for a SKILL.md in the plugin's own folder";
      const naming: Naming = (release) => nameFromField(sourceOf(rootFile), release);
      namings.set(rootFile, onlyWith(rootSkillLoads, naming, reason, help));
    }
  }
  return { files: [...namings].map(([file, naming]) => skillFile(sourceOf(file), naming)), ignored };
}

function unlessLimited(plugin: Plugin, file: Entry, naming: Naming): Naming {
  const reason = "its marketplace entry lists other skills, and not this one";
  const help = someEntryLoadsSkill(plugin, file.parent!) ? undefined : "add its folder to the `skills` of an entry";
  return (release) => entryLimitsSkills(plugin, release) ? { kind: "unlisted", reason, help } : naming(release);
}

// A skill that both skills/ and the manifest lead to gets its name from whichever is searched first.
function sameOr(standard: Naming, listed: Naming, release: Release): ReturnType<Naming> {
  const [first, second] = [standard(release), listed(release)];
  return first === second || release.read(declaredSkillsAdd) ? first : second;
}

function onlyWith(gate: Gate<boolean>, naming: Naming, reason: string, help: string): Naming {
  return (release) =>
    release.read(gate) ? naming(release) : { kind: "unsupported", reason, help: orTarget(help, gate) };
}

// A skill that is named by its own path takes its `name`, since the folder's may be a version number.
function nameFromField(source: SkillSource, release: Release): string {
  const { name: folder } = source.file.parent!;
  const name = skillText(source, "name", release)?.trim() || folder;
  return normalised(name === folder || release.read(skillIdsNormalised) ? name : folder, release);
}

function normalised(name: string, release: Release): string {
  const plain = name.replace(/[^\w-]/g, "-");
  return plain === name || release.read(skillIdsNormalised) ? plain : name;
}

function namedPaths(plugin: Plugin, key: string): NamedPath[] {
  return declaredItems(plugin, key).flatMap((declaration) => {
    const { value: written, path } = declaration;
    return typeof written === "string" ? [{ entry: plugin.folder.at(written), written, declaration, path }] : [];
  });
}

function missing({ entry, written, declaration: { file, json }, path }: NamedPath): SkillNotLoaded {
  const place = { file, kind: "missing", extent: json.valueExtent(path) } as const;
  if (!entry.isFile) {
    // The plugin's own rules say what to do about a path in a list.
    const help = path.at(-1) === "source" ? "correct the path, which starts from the plugin's folder" : undefined;
    return { ...place, reason: `there is no ${code(written)}`, help };
  }
  const help = entry.name === SKILL_FILE
    ? `write ${code(written.slice(0, -SKILL_FILE.length))}`
    : "list it in `commands`, or make it the SKILL.md of a folder and name that folder";
  return { ...place, reason: `${code(written)} is a file, and \`skills\` takes folders`, help };
}

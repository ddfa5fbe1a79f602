// Files that people take for a skill or command, in places where no release looks.
import { relative } from "../../base/path.ts";
import { code } from "../../base/text.ts";
import type { Entry } from "../../source/entry.ts";
import { foldersFrom } from "../subfolders.ts";
import { writtenField } from "../written_fields.ts";
import type { SkillNotLoaded } from "./skill.ts";

/** A folder whose name says that what it holds is not meant to load. */
const SET_ASIDE =
  /^(?:[._].*|(?:archived?|archives|deprecated|disabled|retired|old|backups?|drafts?|templates|examples|samples|(?:test[-_]?)?fixtures|testdata)(?:[-_]skills)?)$/i;

/** What lies in a folder of skills in any other form than `NAME/SKILL.md`. `plugin` is the folder of its plugin. */
export function misplacedSkills(folder: Entry, plugin?: Entry): SkillNotLoaded[] {
  const place = (name: string): string => code(`${folder.name}/${name}/SKILL.md`);
  return folder.children.flatMap((child) => {
    const { name } = child;
    if (!child.isFolder) {
      const reason = "a skill must be a folder with a SKILL.md in it";
      const stem = /^skill\.md$/i.test(name) ? "NAME" : name.replace(/\.\w+$/, "");
      if (name.endsWith(".skill")) return misplaced(child, reason, `unpack it, so that there is a ${place(stem)}`);
      return isDescribed(child) ? misplaced(child, reason, `move it to ${place(stem)}`) : [];
    }
    // A folder with a manifest is a plugin, which has skills/ of its own.
    if (child.at("SKILL.md").isFile || child.at(".claude-plugin").stat) return [];
    if (name === "synced" || SET_ASIDE.test(name)) return [];
    const misnamed = child.children.find((file) =>
      file.isFile && /^skills?\.(md|markdown|md\.txt)$/i.test(file.name)
    ) ??
      child.children.find((file) =>
        [`${name}.md`, "README.md", "index.md"].includes(file.name) && hasSkillFields(file)
      );
    if (misnamed) {
      const where = /^skill\.md$/i.test(misnamed.name) ? ", on a case-sensitive file system such as Linux has" : "";
      return misplaced(misnamed, `the file must be named exactly SKILL.md${where}`, "rename it to `SKILL.md`");
    }
    const isPassedOver = (entry: Entry): boolean => entry.parent!.at("SKILL.md").isFile || SET_ASIDE.test(entry.name);
    const nested = [...foldersFrom(child, isPassedOver)].map((below) => below.at("SKILL.md"))
      .filter((file) => file.isFile);
    const data = child.children.find((file) => file.isFile && /^skill\.(json|ya?ml|toml)$/i.test(file.name));
    if (data && nested.length === 0) {
      const help = `write ${place(name)}, with a \`description\` in its frontmatter and the instructions below that`;
      return misplaced(data, "a skill is read only from a SKILL.md", help);
    }
    return nested.map((file) => {
      const group = plugin && code(`./${relative(plugin.path, file.parent!.parent!.path)}`);
      return misplaced(
        file,
        `Claude Code looks for skills only one folder below ${folder.name}/`,
        `move its folder, so that this file is ${place(file.parent!.name)}` +
          (group ? `, or add ${group} to the plugin's \`skills\`` : ""),
      );
    });
  });
}

/** What lies in `skill/` or `command/`, where `skills/` and `commands/` were meant. */
export function misnamedFolders(parent: Entry): SkillNotLoaded[] {
  return parent.children.filter(({ name }) => /^(skill|command|slash-commands)$/.test(name)).flatMap((folder) => {
    const isSkills = folder.name === "skill";
    const meant = isSkills ? "skills" : "commands";
    return folder.children.map((child) => isSkills ? child.at("SKILL.md") : child)
      .filter((file) => file.name.endsWith(".md") && file.isFile)
      .map((file) => misplaced(file, `Claude Code reads ${meant}/, not ${folder.name}/`, `move it into \`${meant}/\``));
  });
}

/** The skills and commands inside a plugin's `.claude-plugin/`, where only the manifest belongs. */
export function insideManifestFolder(plugin: Entry): SkillNotLoaded[] {
  return plugin.at(".claude-plugin").children.filter(({ name }) => name === "commands" || name === "skills").flatMap(
    (folder) =>
      [...foldersFrom(folder)].flatMap(({ children }) => children)
        .filter((file) =>
          file.isFile && (folder.name === "skills" ? file.name === "SKILL.md" : file.name.endsWith(".md"))
        )
        .map((file) =>
          misplaced(
            file,
            `Claude Code does not look for ${folder.name} inside .claude-plugin/`,
            `move \`${folder.name}/\` up into the plugin's folder, beside \`.claude-plugin/\``,
          )
        ),
  );
}

/** A file among commands that is Markdown, but whose name does not end in `.md`. */
export function misnamedCommand(file: Entry): SkillNotLoaded[] {
  const stem = /^(.+?)\.(md|markdown|mdx|mdc|md\.txt)$/i.exec(file.name)?.[1];
  return stem === undefined || file.parent!.at(`${stem}.md`).isFile
    ? []
    : [misplaced(file, "a command's file name must end in .md", `rename it to ${code(`${stem}.md`)}`)];
}

function misplaced(file: Entry, reason: string, help: string): SkillNotLoaded {
  return { file, kind: "misplaced", reason, help };
}

function isDescribed(file: Entry): boolean {
  const { name } = file;
  if (!/\.md$/i.test(name) || /^(_|(README|CLAUDE|AGENTS|INDEX)\.)|template/i.test(name)) return false;
  return /^skill\.md$/i.test(name) || writtenField(file, "description") !== undefined;
}

function hasSkillFields(file: Entry): boolean {
  return ["name", "description"].every((key) => writtenField(file, key));
}

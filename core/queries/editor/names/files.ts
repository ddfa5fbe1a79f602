import type { Entry } from "../../../source/entry.ts";
import type { Script } from "../../../syntax/command.ts";
import { scriptFile } from "../../../workspace/hook_sites.ts";
import type { Context } from "../context.ts";
import type { Mention, Names, Reader, Term } from "../terms.ts";

/** Where a path leads. */
export type Locate = (path: string, context: Context) => Entry | undefined;

/** The term for a file, or for a folder by the file that stands for it. */
export function fileTerms(entry: Entry | undefined): Term[] {
  const inner = entry?.isFolder ? ["SKILL.md", ".claude-plugin/plugin.json"].map((path) => entry.at(path)) : [entry];
  const file = inner.find((each) => each?.isFile);
  if (!file) return [];
  return [{ name: file.name, kind: "file", what: "A file.", definition: { file, extent: { start: 0, end: 0 } } }];
}

/** Files by their paths. */
export function filesBy(locate: Locate): Names {
  return { all: () => [], find: (path, context) => fileTerms(locate(path.replaceAll("\\", "/"), context)) };
}

/** Paths from the folder that holds the file. */
export const FILES_BESIDE: Names = filesBy((path, { file }) => file.parent?.at(path));

function located(root: string | undefined, path: string, context: Context): Entry | undefined {
  const { plugin, config, kind, file } = context;
  const skillFolder = kind === "skill" ? file.parent : undefined;
  if (root === "CLAUDE_SKILL_DIR") return skillFolder?.at(path);
  return scriptFile({ pluginRoot: plugin?.folder ?? skillFolder, config }, { root: root as Script["root"], path });
}

const ROOTED =
  /(?:(?:\$\{?|\$env:)(CLAUDE_(?:PLUGIN_ROOT|PROJECT_DIR|SKILL_DIR)|HOME)(?::-\.)?\}?|(?<![\w/])~)(?:\\?")?[/\\]+/g;
const PATH = /^[^\s"'`;|&<>(),*$\\]*[^\s"'`;|&<>(),*$\\.:]/;

/** Reads the paths that start with one of Claude Code's variables, or with the home folder. */
export const rootedPaths: Reader = (text, context) =>
  [...text.matchAll(ROOTED)].flatMap(({ 0: written, 1: root = "HOME", index }): Mention[] => {
    const names = filesBy((path, context) => located(root, path, context));
    const start = index + written.length;
    const rest = text.slice(start, start + 1000);
    // A path with spaces runs to a quote or to the end of the value.
    const name = [/^[^"'`\\\r\n]+/, PATH].flatMap((pattern) => pattern.exec(rest) ?? [])
      .find((path) => names.find!(path, context).length > 0);
    return name ? [{ start, end: start + name.length, name, names }] : [];
  });

/** Reads the words that look like relative paths, and that lead to a file. */
export function relativePaths(names: Names): Reader {
  return (text, context) =>
    [...text.matchAll(/(?<![^\s"'`(=@<])[\p{L}\p{N}_.][\p{L}\p{N}_./-]*[\p{L}\p{N}]/gu)]
      .filter(({ 0: word }) => /[./]/.test(word) && word.length < 1000 && names.find!(word, context).length > 0)
      .map(({ 0: name, index }) => ({ start: index, end: index + name.length, name, names }));
}

const projectPaths = relativePaths(filesBy((path, context) => located(undefined, path, context)));

/** Reads the scripts in a command line or in one of its arguments. */
export const commandLine: Reader = (text, context) => [...rootedPaths(text, context), ...projectPaths(text, context)];

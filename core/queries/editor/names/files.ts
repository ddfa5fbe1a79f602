import type { Entry } from "../../../source/entry.ts";
import type { Script } from "../../../syntax/command.ts";
import { scriptFile } from "../../../workspace/hook_sites.ts";
import type { Context } from "../context.ts";
import { unescaped } from "../outline.ts";
import { type Mention, mentionOf, type Names, type Reader, type Term } from "../terms.ts";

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

const MAX_PATH = 1000;

const ROOTED =
  /(?:(?:\$\{?|\$env:)(CLAUDE_(?:PLUGIN_ROOT|PROJECT_DIR|SKILL_DIR)|HOME)(?::-\.)?\}?|(?<![\w/])~)(?:\\?")?[/\\]+/g;
const PATH = /^[^\s"'`;|&<>(),*$\\]*[^\s"'`;|&<>(),*$\\.:]/;

/** Longest first. A path with spaces runs to a quote or to the end of the value, and may have backslashes on Windows. */
const PATH_ENDS = [/^(?:[^"'`\\\r\n]|\\(?!"))+/, /^(?:[^\s"'`\\]|\\(?!"))+/, /^[^"'`\\\r\n]+/, PATH];

/** Whether a path, as a string of JSON or YAML may spell it, leads to a file. */
function leadsToFile(written: string, names: Names, context: Context): boolean {
  return written.length < MAX_PATH && names.find!(unescaped(written, { quote: '"' }), context).length > 0;
}

/** Reads the paths that start with one of Claude Code's variables, or with the home folder. */
export const rootedPaths: Reader = (text, context) =>
  [...text.matchAll(ROOTED)].flatMap(({ 0: written, 1: root = "HOME", index }): Mention[] => {
    const names = filesBy((path, context) => located(root, path, context));
    const start = index + written.length;
    const rest = text.slice(start, start + MAX_PATH);
    const name = PATH_ENDS.flatMap((pattern) => pattern.exec(rest) ?? []).find((it) => leadsToFile(it, names, context));
    return name ? [{ start, end: start + name.length, name, names }] : [];
  });

const WORD = /(?<![^\s"'`(=@<])[\p{L}\p{N}_.][\p{L}\p{N}_./\\-]*[\p{L}\p{N}]/gu;
const QUOTED_WORDS = /(?<=["'])[\p{L}\p{N}_.][\p{L}\p{N}_./\\-]* [\p{L}\p{N}_./\\ -]*[\p{L}\p{N}](?=\\?["'])/gu;

/** Reads the words that look like relative paths, and that lead to a file. */
export function relativePaths(names: Names): Reader {
  return (text, context) =>
    [...text.matchAll(QUOTED_WORDS), ...text.matchAll(WORD)]
      .filter(([path]) => /[./]/.test(path) && leadsToFile(path, names, context))
      .map((match) => mentionOf(match, names));
}

const projectPaths = relativePaths(filesBy((path, context) => located(undefined, path, context)));

/** Reads the scripts in a command line or in one of its arguments. */
export const scriptPaths: Reader = (text, context) => [...rootedPaths(text, context), ...projectPaths(text, context)];

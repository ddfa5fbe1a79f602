// The files of the page, and the tree in which Muster is shown them.
import { memorySource, type Source } from "../../mod.ts";
import { HOME, kindOf, MANAGED, pluginFolderOf } from "./kinds.ts";

export interface PastedFile {
  /** From the project's folder, unless it starts with `~/` or `/etc/claude-code/`. */
  readonly path: string;
  /** With LF, as an editor holds it. */
  readonly text: string;
  /** It is saved with CRLF. */
  readonly crlf?: boolean;
  /** A person chose its kind or its path. */
  readonly isChosen?: boolean;
}

export const MOST_FILES = 50;
const LONGEST_PATH = 200;

/** Where the files lie for Muster. The project is not the top, so that a call can name a path outside it. */
export const FOLDERS = { cwd: "/project", home: "/home/you", managed: MANAGED.slice(0, -1) };

/** Why a file cannot have a path beside other files, if that is so. */
export function pathFault(path: string, others: readonly string[]): string | undefined {
  const own = path.startsWith(MANAGED) ? path.slice(MANAGED.length) : path;
  if (path.length > LONGEST_PATH) return `a path can have at most ${LONGEST_PATH} characters`;
  if (own.split("/").some((part) => /^\.{0,2}$|[\\\p{Cc}]/u.test(part)) || /^~(?!\/)/.test(path)) {
    return `write a path from the project's folder, such as .claude/settings.json, or one that starts with ${HOME} or ${MANAGED}`;
  }
  if (others.includes(path)) return `there is already a file ${path}`;
  const clash = others.find((other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`));
  return clash && `${path} and ${clash} cannot both be files`;
}

export function inTree(path: string): string {
  return path.startsWith(HOME)
    ? FOLDERS.home + path.slice(1)
    : path.startsWith(MANAGED)
    ? path
    : `${FOLDERS.cwd}/${path}`;
}

/** A path of the tree as the page shows it. The first slash may be missing, as it is in a finding. */
export function inPage(path: string): string {
  const whole = `/${path}/`.replace(/^\/\//, "/");
  const [folder, shown] =
    [[FOLDERS.cwd, ""], [FOLDERS.home, HOME]].find(([folder]) => whole.startsWith(`${folder}/`)) ?? ["", "/"];
  return (shown + whole.slice(folder.length + 1)).slice(0, -1) || ".";
}

/** The folders of the plugins among some files, in the tree. */
export function pluginFolders(files: readonly PastedFile[]): string[] {
  return [...new Set(files.flatMap(({ path }) => pluginFolderOf(path) ?? []))].map((folder) =>
    inTree(folder).slice(0, -1)
  );
}

/** The files, and empty ones that mark what their folders are. */
export function treeOf(files: readonly PastedFile[]): Source {
  const paths = files.map(({ path }) => inTree(path));
  const marks = [
    `${FOLDERS.home}/.bashrc`,
    ...pluginFolders(files).map((folder) => `${folder}/.claude-plugin/.keep`),
    ...files.some(({ path }) => path === ".mcp.json") && !pluginFolders(files).includes(FOLDERS.cwd)
      ? [`${FOLDERS.cwd}/.claude/.keep`]
      : [],
    ...files.some(({ path }) => path.startsWith(MANAGED) && kindOf(path).scope !== "managed")
      ? [`${MANAGED}managed-settings.d/.keep`]
      : [],
  ].filter((mark) => !paths.some((path) => mark.startsWith(`${path}/`)));
  return memorySource(
    new Map([
      ...marks.map((path) => [path, { text: "", executable: false }] as const),
      // A paste does not carry the executable bit, so it is taken to be set.
      ...files.map(({ text, crlf }, index) =>
        [paths[index], { text: crlf ? text.replaceAll("\n", "\r\n") : text, executable: true as boolean }] as const
      ),
    ]),
  );
}

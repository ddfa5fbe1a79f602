import { textAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import { type Expandable, expandablesOf } from "./variables.ts";
import type { Server } from "./written.ts";

const INTERPRETER =
  /^(node|bun|deno|tsx|ts-node|npx|python[\d.]*|py|uv|ruby|php|perl|java|dotnet|sh|bash|zsh|pwsh)(\.exe)?$/;
const SCRIPT = /^[^\s=]+\.([cm]?[jt]s|py|rb|php|pl|jar|dll|sh|ps1)$/;
const CHANGES_FOLDER = /^(--directory|--cwd|--prefix|--project|-C)(=|$)/;
const ROOT = "${CLAUDE_PLUGIN_ROOT}/";

/** A file or folder that a server needs in order to start. */
export interface LaunchPath extends Expandable {
  /** `program` is started directly, `script` through an interpreter, and `folder` is where a runner is told to look. */
  readonly role: "program" | "script" | "folder";
}

/** The paths in a server's command line that are certain to be opened. Any other argument is the server's business. */
export function launchPaths({ config }: Server): LaunchPath[] {
  const [command, ...args] = expandablesOf(config).filter(({ path }) => path[0] === "command" || path[0] === "args");
  if (textAt(config, "command") === undefined) return [];
  const paths: LaunchPath[] = command.text.includes("/") ? [{ ...command, role: "program" }] : [];
  const program = command.text.split("/").at(-1)!;
  if (!INTERPRETER.test(program)) return paths;
  // What follows the name of a package is for that package.
  if (program === "npx" && !args.some(({ text }) => text === "tsx" || text === "ts-node")) return paths;
  for (const [index, argument] of args.entries()) {
    const { text } = argument;
    if (text === "-m" || text === "-c" || text === "-e" || /^(npm|jsr|https?):/.test(text)) break;
    if (CHANGES_FOLDER.test(text)) {
      return text.includes("=") || !args[index + 1] ? paths : [...paths, { ...args[index + 1], role: "folder" }];
    }
    if (SCRIPT.test(text) && !text.startsWith("-")) return [...paths, { ...argument, role: "script" }];
  }
  return paths;
}

/** Whether a path is taken from the folder in which Claude Code was started. */
export function isRelative(path: string): boolean {
  return !/^([/~\\%]|[a-z]:)|[${]/i.test(path);
}

/** What a path leads to, when the files decide it: in the server's plugin, or in the project that defines it. */
export function entryAt({ plugin, scope, file }: Server, path: string): Entry | undefined {
  if (plugin) {
    const inner = path.slice(ROOT.length);
    return path.startsWith(ROOT) && isRelative(inner) ? plugin.folder.at(inner) : undefined;
  }
  const inner = path.replace(/^\$\{CLAUDE_PROJECT_DIR:-\.\}\//, "");
  return scope === "project" && isRelative(inner) ? file.parent!.at(inner) : undefined;
}

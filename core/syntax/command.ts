import { parse, type Word } from "unbash";
import type { Extent } from "../base/position.ts";

const ROOTS = ["CLAUDE_PLUGIN_ROOT", "CLAUDE_PROJECT_DIR"] as const;

/** A variable in which Claude Code gives a hook a folder. */
export type RootVariable = typeof ROOTS[number];

/** The file that a command starts. */
export interface Script {
  /** Absent when the path is taken from the working directory. */
  readonly root?: RootVariable | "HOME";
  readonly path: string;
  /** Absent when the file is started directly. */
  readonly interpreter?: string;
  /** Of its word in a shell line. */
  readonly extent?: Extent;
  readonly hasArguments: boolean;
  /** What it would start if it were a launcher of JavaScript files, as those of `muster add hook` are. */
  readonly launched?: Script;
}

/** As much of a hook's command as can be followed without running it. */
export interface HookCommand {
  /** Only those that it starts first and in any case: what comes later may depend on a test or a `cd`. */
  readonly scripts: readonly Script[];
  /** Where a space in a folder's path would split a word. The extent is the stretch to put in quotes. */
  readonly unquoted: readonly { readonly root: RootVariable; readonly extent: Extent }[];
  /** The paths that the shell does not read as their author plainly does. */
  readonly misread: readonly MisreadPath[];
  /** The programs and scripts that it starts first, and names by a full path. */
  readonly absolute: readonly { readonly path: string; readonly extent?: Extent }[];
  /** The first program that it starts in any case, and the words up to its script. */
  readonly opening: readonly string[];
}

/** A word of a shell line that names another file than it seems to. */
export interface MisreadPath {
  readonly cause: "backslash" | "quoted-tilde" | "quoted-variable" | "windows-variable";
  readonly extent: Extent;
  /** The word that names the file. */
  readonly meant: string;
}

/** A command, or a list or pipeline of them. */
export type Node = ReturnType<typeof parse>["commands"][number]["command"];
type Part = NonNullable<Word["parts"]>[number];

const INTERPRETER = /^(?:sh|bash|dash|zsh|node|python[\d.]*|ruby|perl)$/;
// These also run things that are not files, so only a word with a file's extension counts.
const LAUNCHER = /^(?:uv run|bun(?: run)?|deno run|(?:npx )?(?:tsx|ts-node))(?= |$)/;
const SWITCH = /^(?:-[uxBA]|-eu?|--(?:script|quiet|no-warnings|no-project|allow-\w+))$/;
const HARMLESS = /^(?:exit|true|:|echo|printf)$/;
const PLAIN_PATH = /^[\w./@+-]*$/;
const ABSOLUTE = /^(?:\/|[A-Za-z]:[\\/])[^$]*$/;
/** A longer line is not read. */
export const MAX_LENGTH = 10_000;
const NOTHING: HookCommand = { scripts: [], unquoted: [], misread: [], absolute: [], opening: [] };

/** Reads a shell line. One that is malformed or very long yields nothing. */
export function readShellCommand(line: string): HookCommand {
  const tree = line.length > MAX_LENGTH ? undefined : parse(line);
  if (!tree || tree.errors?.length || tree.commands.length === 0) return NOTHING;
  const statements = tree.commands.map(({ command }) => command);
  const words = statements.flatMap(simpleCommands).filter(([name]) => !HARMLESS.test(name.value));
  const [first, root] = afterChangingFolder(statements.find((node) => !setsShellOptions(node)) ?? statements[0]);
  return {
    scripts: leadingCommands(first).flatMap((words) => {
      const script = scriptOf(words.map(spelled));
      if (!script || misreadPath(words[script.at]).length > 0) return [];
      const rest = words.slice(script.at + 1);
      const next = scriptOf(["node", ...rest.map(spelled)]);
      const launched = next?.root && { ...next, extent: extentOf(rest[next.at - 1]) };
      return [{ ...script, root: script.root ?? root, extent: extentOf(words[script.at]), launched }];
    }),
    unquoted: words.flat().flatMap(unquotedRoots),
    misread: words.flatMap(upToScript).flatMap(misreadPath),
    absolute: leadingCommands(first).flatMap(upToScript)
      .filter((word) => ABSOLUTE.test(spelled(word)) && misreadPath(word).length === 0)
      .map((word) => ({ path: spelled(word), extent: extentOf(word) })),
    opening: leadingCommands(first).slice(0, 1).flatMap(upToScript).map(({ value }) => value),
  };
}

/** Reads a command in exec form, which no shell sees. */
export function readExecCommand(words: readonly string[]): HookCommand {
  const script = scriptOf(words);
  const opening = words.slice(0, startOf(words).at + 1);
  const absolute = opening.filter((word) => ABSOLUTE.test(word));
  return { ...NOTHING, scripts: script ? [script] : [], absolute: absolute.map((path) => ({ path })), opening };
}

/** The words of a command up to the one that would be its script. */
export function upToScript(words: Word[]): Word[] {
  return words.slice(0, startOf(words.map(spelled)).at + 1);
}

function simpleCommands(node: Node): Word[][] {
  if (node.type === "AndOr" || node.type === "Pipeline") return node.commands.flatMap(simpleCommands);
  if (node.type !== "Command" || !node.name) return [];
  return [[node.name, ...node.suffix.filter((item): item is Word => item.type === "Word")]];
}

function leadingCommands(node: Node): Word[][] {
  if (node.type !== "AndOr") return simpleCommands(node);
  const fallbacks = node.commands.filter((_, index) => node.operators[index - 1] === "||").flatMap(simpleCommands);
  return fallbacks.every(([name]) => HARMLESS.test(name.value)) ? simpleCommands(node.commands[0]) : [];
}

/** A word without its quotes, and with each root as `${ROOT}`. Anything else that expands becomes a bare `$`. */
function spelled(word: Word): string {
  const spell = (part: Part): string => {
    if (part.type === "Literal" || part.type === "SingleQuoted") return part.value.includes("$") ? "$" : part.value;
    if (part.type === "DoubleQuoted") return part.parts.map(spell).join("");
    // Claude Code always sets the variable, so a default changes nothing.
    const name = /^\$\{?(CLAUDE_PLUGIN_ROOT|CLAUDE_PROJECT_DIR|HOME|PWD)\}?$|^\$\{(CLAUDE_PROJECT_DIR):?-/.exec(
      part.text,
    );
    if (name?.[1] === "PWD" || part.text === "$(pwd)") return ".";
    return name ? `\${${name[1] ?? name[2]}}` : "$";
  };
  return word.parts?.map(spell).join("") ?? word.value;
}

/** Such as `set -e`, after which the next command still runs in any case. */
function setsShellOptions(node: Node): boolean {
  return node.type === "Command" && node.name?.value === "set";
}

/** What follows `cd "$ROOT" &&`, with that root. */
function afterChangingFolder(node: Node): [Node, RootVariable?] {
  if (node.type !== "AndOr" || node.operators[0] !== "&&") return [node];
  const [line = ""] = simpleCommands(node.commands[0]).map((words) => words.map(spelled).join(" "));
  const root = ROOTS.find((root) => line === `cd \${${root}}`);
  return root ? [{ ...node, commands: node.commands.slice(1), operators: node.operators.slice(1) }, root] : [node];
}

/** Which word of a command would be the script, and what runs it. */
function startOf(words: readonly string[]): { at: number; interpreter?: string } {
  const name = words[0].replace(/^\/(?:usr\/)?bin\//, "");
  const launcher = LAUNCHER.exec(words.slice(0, 2).join(" "))?.[0];
  const interpreter = INTERPRETER.test(name) ? name : launcher;
  let at = interpreter?.split(" ").length ?? 0;
  // To a shell, `-e` is a switch. Other interpreters take a program after it.
  while (at > 0 && SWITCH.test(words[at] ?? "") && (words[at] !== "-e" || name.endsWith("sh"))) at++;
  return { at, interpreter };
}

function scriptOf(words: readonly string[]): (Script & { readonly at: number }) | undefined {
  const { at, interpreter } = startOf(words);
  const word = (words[at] ?? "").replace(/^~\//, "${HOME}/");
  const root = ([...ROOTS, "HOME"] as const).find((root) => word.startsWith(`\${${root}}/`));
  const path = root ? word.slice(`\${${root}}/`.length) : word;
  if (path === "" || /^[-/~]|[$%\\:]/.test(path) || (!root && !interpreter && !path.includes("/"))) return undefined;
  if (interpreter && !INTERPRETER.test(interpreter) && !/\.(?:py|[cm]?[jt]s)$/.test(path)) return undefined;
  return { root, path, interpreter, at, hasArguments: words.length > at + 1 };
}

function misreadPath(word: Word): MisreadPath[] {
  const { text } = word;
  const found = (
    cause: MisreadPath["cause"],
    meant: string,
  ): MisreadPath[] => [{ cause, extent: extentOf(word), meant }];
  const quoted = (path: string): string => `"${path.replace(/["']/g, "").replace(/\\+/g, "/")}"`;
  const windows = /%(CLAUDE_\w+)%|\$env:(CLAUDE_\w+)/;
  if (windows.test(text)) return found("windows-variable", quoted(text.replace(windows, "$${$1$2}")));
  if (/^["']~\//.test(text)) return found("quoted-tilde", quoted(text.replace("~", "$HOME")));
  if (/^'\$(?:CLAUDE_PROJECT_DIR|HOME)\//.test(text)) return found("quoted-variable", quoted(text));
  const bare = word.parts ? word.parts.filter(({ type }) => type === "Literal").map(({ text }) => text).join("") : text;
  return /(?<!\\)\\[\w.]/.test(bare) ? found("backslash", text.replace(/\\(?! )/g, "/")) : [];
}

function rootOf({ type, text }: Part): RootVariable | undefined {
  if (type !== "SimpleExpansion" && type !== "ParameterExpansion") return undefined;
  return ROOTS.find((root) => text === `$${root}` || text === `\${${root}}`);
}

function unquotedRoots(word: Word): HookCommand["unquoted"] {
  const parts = word.parts ?? [];
  return parts.flatMap((part) => {
    const root = rootOf(part);
    const isPlain = parts.every((other) => other === part || (other.type === "Literal" && PLAIN_PATH.test(other.text)));
    return root ? [{ root, extent: extentOf(isPlain ? word : part) }] : [];
  });
}

function extentOf({ pos, end }: { pos: number; end: number }): Extent {
  return { start: pos, end };
}

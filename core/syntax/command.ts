import { parse, type Word } from "unbash";
import type { Extent } from "../base/position.ts";

const ROOTS = ["CLAUDE_PLUGIN_ROOT", "CLAUDE_PROJECT_DIR"] as const;

/** A variable in which Claude Code gives a hook a folder. */
export type RootVariable = typeof ROOTS[number];

/** The file that a command starts. */
export interface Script {
  /** Absent when the path is taken from the working directory. */
  readonly root?: RootVariable;
  readonly path: string;
  /** Absent when the file is started directly. */
  readonly interpreter?: string;
  /** Of its word in a shell line. */
  readonly extent?: Extent;
}

/** As much of a hook's command as can be followed without running it. */
export interface HookCommand {
  /** Only those that it starts first and in any case: what comes later may depend on a test or a `cd`. */
  readonly scripts: readonly Script[];
  /** Where a space in a folder's path would split a word. The extent is the stretch to put in quotes. */
  readonly unquoted: readonly { readonly root: RootVariable; readonly extent: Extent }[];
}

type Node = ReturnType<typeof parse>["commands"][number]["command"];
type Part = NonNullable<Word["parts"]>[number];

const INTERPRETER = /^(?:sh|bash|dash|zsh|node|python[\d.]*|ruby|perl)$/;
const HARMLESS = /^(?:exit|true|:|echo|printf)$/;
const PLAIN_PATH = /^[\w./@+-]*$/;
const MAX_LENGTH = 10_000;
const NOTHING: HookCommand = { scripts: [], unquoted: [] };

/** Reads a shell line. One that is malformed or very long yields nothing. */
export function readShellCommand(line: string): HookCommand {
  const tree = line.length > MAX_LENGTH ? undefined : parse(line);
  if (!tree || tree.errors?.length || tree.commands.length === 0) return NOTHING;
  const statements = tree.commands.map(({ command }) => command);
  return {
    scripts: leadingCommands(statements[0]).flatMap((words) => {
      const script = scriptOf(words.map(spelled));
      return script ? [{ ...script, extent: extentOf(words[script.interpreter ? 1 : 0]) }] : [];
    }),
    unquoted: statements.flatMap(simpleCommands).filter(([name]) => !HARMLESS.test(name.value)).flat()
      .flatMap(unquotedRoots),
  };
}

/** Reads a command in exec form, which no shell sees. */
export function readExecCommand(words: readonly string[]): HookCommand {
  const script = scriptOf(words);
  return { scripts: script ? [script] : [], unquoted: [] };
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
    return rootOf(part) ? `\${${rootOf(part)}}` : "$";
  };
  return word.parts?.map(spell).join("") ?? word.value;
}

function scriptOf([program, argument = ""]: readonly string[]): Script | undefined {
  const name = program.replace(/^\/(?:usr\/)?bin\//, "");
  const interpreter = INTERPRETER.test(name) ? name : undefined;
  const word = interpreter ? argument : program;
  const root = ROOTS.find((root) => word.startsWith(`\${${root}}/`));
  const path = root ? word.slice(`\${${root}}/`.length) : word;
  if (path === "" || /^[-/~]|[$\\:]/.test(path) || (!root && !interpreter && !path.includes("/"))) return undefined;
  return { root, path, interpreter };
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

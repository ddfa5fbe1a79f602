import { once } from "../../base/once.ts";
import { groupBy } from "../../base/values.ts";
import type { Expansion, ShellWord } from "../../syntax/shell_call.ts";
import {
  CHANGING_COMMANDS,
  type FlagKind,
  READ_ONLY_FLAGS,
  READ_ONLY_LINES,
  READ_ONLY_PROGRAMS,
} from "../../tables/read_only_commands.ts";
import { deniesPaths } from "./file_access.ts";
import { readSed } from "./sed.ts";
import type { Circumstances } from "./verdict.ts";

/** `undefined` when the command has a flag that was never tried. */
type Answer = boolean | undefined;

/** The actions of `find` that run or change something. */
export const FIND_ACTIONS = /^-(?:delete|exec|execdir|ok|okdir|fprint0?|fprintf|fls)$/;

/** The flags with which `jq` opens further files. */
export const JQ_FILE_FLAGS = /^(?:-f|--(?:from-|raw|slurp)file|-L)$/;

/** Commands that were seen to be read-only on old releases, as `npm list` was. It is not known when each stopped. */
const ONCE_READ_ONLY = /^(?:npm -v$|docker compose (?:ps|logs)\b|git tag [^-]|git reflog expire)/;

/** Whether a command is one that runs with no rule, wherever its files lie. */
export function isReadOnly(words: readonly ShellWord[], at: Circumstances): Answer {
  const values = words.map(({ value }) => value);
  const starts = [3, 2, 1].filter((length) => length <= values.length).map((length) =>
    values.slice(0, length).join(" ")
  );
  if (ONCE_READ_ONLY.test(values.join(" ")) && !at.has("parsesShell")) {
    return at.has("readOnlyPackageLists") || undefined;
  }
  const answer = byProgram(words, starts, at);
  if (answer === false || !words.every(({ expansions }) => expansions.every((it) => isHarmless(it, at)))) return false;
  const behaviour = starts.map((start) => CHANGING_COMMANDS.get(start)).find(Boolean);
  return behaviour && !at.has(behaviour) ? false : answer;
}

/** The programs that {@link byProgram} and `ONCE_READ_ONLY` know, beyond the tables. */
const WITH_OWN_CHECK = [
  "cd",
  "printf",
  "find",
  "uniq",
  "history",
  "ifconfig",
  "jq",
  "sed",
  "npm -v",
  "docker",
  "git tag",
  "git reflog",
];

/** Whether some command that starts with these words is read-only on some release. */
export function mayBeReadOnly(start: string): boolean {
  const known = knownByProgram(READ_ONLY_PROGRAMS).get(programOf(start)) ?? [];
  return known.some((line) => `${line} `.startsWith(`${start} `) || start.startsWith(`${line} `));
}

const programOf = (line: string): string => line.split(" ", 1)[0];

const knownByProgram = once((programs: typeof READ_ONLY_PROGRAMS) =>
  groupBy([...programs, ...READ_ONLY_LINES, ...READ_ONLY_FLAGS.keys(), ...WITH_OWN_CHECK], programOf)
);

function isHarmless({ variable, commands = [] }: Expansion, at: Circumstances): boolean {
  if (variable !== undefined) return /^[A-Za-z_]/.test(variable) && !at.has("unknownVariableAllowed");
  return commands.every(({ words, stage }) => stage === commands[0].stage && words.length > 0 && isReadOnly(words, at));
}

function byProgram(words: readonly ShellWord[], starts: readonly string[], at: Circumstances): Answer {
  const values = words.map(({ value }) => value);
  const [program, ...args] = values;
  const hasGlob = words.some(({ isGlob }) => isGlob);
  if (READ_ONLY_LINES.has(values.join(" "))) return true;
  if (starts.some((start) => READ_ONLY_PROGRAMS.has(start))) {
    if (hasGlob && (/^(?:\[+|test|docker)$/.test(program) || !at.has("readOnlyGlobs"))) return false;
    if (program === "docker" && args.some((arg) => /^(?:-H|--context|--host)/.test(arg))) return undefined;
    const operators = program === "echo" ? /[<>\n"]/ : /[<>()$`|{}&;\n]/;
    const texts = program === "echo"
      ? words.filter(({ text }) => !/^'[^']*'$/.test(text)).map(({ value }) => value)
      : args;
    return !texts.some((text) => operators.test(text)) || at.has("readOnlyWithOperators");
  }
  if (hasGlob && !(/^(?:[ef]?grep|jq)$/.test(program) && at.has("readOnlyGlobs"))) return false;
  switch (program) {
    case "cd":
      return args.length <= 1;
    case "printf":
      return args[0] !== "-v";
    case "find":
      return !args.some((arg) => FIND_ACTIONS.test(arg));
    case "uniq":
      return args.every((arg, index) => arg.startsWith("-") || /^-[fsw]$/.test(args[index - 1]));
    case "history":
      return /^\d*$/.test(args.join(" "));
    case "ifconfig":
      return /^(?:[a-z]\S*)?$/i.test(args.join(" "));
    case "jq":
      return args.some((arg) => !arg.startsWith("-")) &&
        !args.some((arg) => JQ_FILE_FLAGS.test(arg) || /(?<![.\w/])env\b|\$ENV/.test(arg));
  }
  const command = program === "sed" ? program : starts.find((start) => READ_ONLY_FLAGS.has(start));
  if (!command) return false;
  const mayExpand = values.some((value) => /[$`]/.test(value) || (value.includes("{") && /,|\.\./.test(value)));
  if (mayExpand && !at.has("readOnlyWithDollar")) return false;
  if (program === "sed") return readSed(args).kind === "prints";
  const operands = operandsOf(command, values.slice(command.split(" ").length));
  return Array.isArray(operands) ? takesOperands(command, operands, args, at) : operands;
}

/** The arguments that are neither flags nor their values, if every flag is a read-only one. */
function operandsOf(command: string, args: readonly string[]): string[] | Answer {
  const flags = READ_ONLY_FLAGS.get(command)!;
  const operands: string[] = [];
  let isUntried = false;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    if (arg === "--" || (command === "xargs" && !arg.startsWith("-"))) {
      operands.push(...args.slice(arg === "--" ? index + 1 : index));
      break;
    }
    if (!/^-[\w-]/.test(arg)) {
      operands.push(arg);
      continue;
    }
    const [, flag, attached] = /^([^=]*)(?:=(.*))?$/s.exec(arg)!;
    const kind = flags.get(flag) ?? joinedKind(command, flag, flags);
    if (kind === "needs approval" || (kind === "switch" && attached !== undefined)) return false;
    if (kind === "takes a value" && !takesValue(command, flag, attached ?? args[++index])) return false;
    isUntried ||= kind === undefined;
  }
  return isUntried ? undefined : operands;
}

/** Flags can share a dash only when none of them takes a value, but for the counts of git and grep. */
function joinedKind(command: string, word: string, flags: ReadonlyMap<string, FlagKind>): FlagKind | undefined {
  if (word.startsWith("--")) return undefined;
  if (/^(?:git .* -\d+|(?:[ef]?grep|rg) -[ABCm]\d+)$/.test(`${command} ${word}`)) return "switch";
  const kinds = [...word.slice(1)].map((letter) =>
    flags.get(`-${letter}`) ?? (/[a-z]/i.test(letter) ? undefined : "needs approval")
  );
  if (kinds.some((kind) => kind !== undefined && kind !== "switch")) return "needs approval";
  return kinds.includes(undefined) ? undefined : "switch";
}

function takesValue(command: string, flag: string, value: string | undefined): boolean {
  if (value === undefined) return false;
  if (!command.startsWith("git ")) {
    return !value.startsWith("-") && !(command === "xargs" && /^-[nPL]$/.test(flag) && /\D/.test(value));
  }
  return /^(?:-n|--max-count|--skip)$/.test(flag) ? /^\d+$/.test(value) : flag === "--sort" || !value.startsWith("-");
}

function takesOperands(
  command: string,
  operands: readonly string[],
  args: readonly string[],
  at: Circumstances,
): boolean {
  switch (command) {
    case "git branch":
    case "git tag":
      return operands.length === 0 || args.some((arg) => /^(?:-l|--list|--merged|--no-merged)$/.test(arg));
    case "git reflog":
      return !/^(?:expire|delete|exists)$/.test(operands[0]);
    case "git remote show":
      return operands.length === 1 && (args.includes("-n") || at.has("readOnlyRemoteShow"));
    case "git ls-remote":
      return operands.length === 0 || at.has("readOnlyLsRemote");
    case "date":
      return operands.every((operand) => operand.startsWith("+"));
    case "ps":
      return !operands.some((operand) => /^[a-z]*e[a-z]*$/i.test(operand));
    case "xargs":
      if (!/^(?:wc|grep|head|tail)$/.test(operands[0])) return /^(?:echo|printf)$/.test(operands[0] ?? "echo");
      return !deniesPaths("Read", at) || at.has(operands[0] === "wc" ? "xargsMayCount" : "xargsMayRead");
    case "git remote":
    case "hostname":
      return operands.length === 0;
    default:
      return true;
  }
}

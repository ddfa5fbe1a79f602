import type { ShellWord } from "../../syntax/shell_call.ts";
import {
  type FlagKind,
  READ_ONLY_FLAGS,
  READ_ONLY_LINES,
  READ_ONLY_PROGRAMS,
} from "../../tables/read_only_commands.ts";
import { readSed } from "./sed.ts";
import type { Circumstances } from "./verdict.ts";

/** `undefined` when the command has a flag or form that was never tried. */
type Answer = boolean | undefined;

/** The actions of `find` that run or change something. */
export const FIND_ACTIONS = /^-(?:delete|exec|execdir|ok|okdir|fprint0?|fprintf|fls)$/;

/** Whether a command is one that runs with no rule, wherever its files lie. */
export function isReadOnly(words: readonly ShellWord[], at: Circumstances): Answer {
  const values = words.map(({ value }) => value);
  const [program, ...rest] = values;
  const hasGlob = words.some(({ isGlob }) => isGlob);
  if (words.some(({ expansions }) => expansions.some(({ variable }) => variable !== "HOME"))) return false;
  if (READ_ONLY_LINES.has(values.join(" "))) return true;
  if (READ_ONLY_PROGRAMS.has(program) || program === "echo") return !hasGlob || at.has("parsesShell");
  if (hasGlob && !(/^[ef]?grep$/.test(program) && at.has("parsesShell"))) return false;
  switch (program) {
    case "cd":
      return rest.length <= 1;
    case "printf":
      return rest[0] !== "-v";
    case "find":
      return !rest.some((value) => FIND_ACTIONS.test(value));
    case "uniq":
      return rest.every((value, index) => value.startsWith("-") || /^-[fsw]$/.test(rest[index - 1]));
    case "history":
      return /^\d*$/.test(rest.join(" "));
    case "ifconfig":
      return /^(?:[a-z]\w*)?$/i.test(rest.join(" "));
    case "jq":
      return rest.length > 0 &&
        !rest.some((value) => /^(?:-f|--(?:from|raw|slurp)-?file|-L)$|\benv\b|\$ENV/.test(value));
    case "sed":
      return !values.some((value) => value.includes("$")) && readSed(rest).kind === "prints";
    case "docker":
      if (rest[0] === "ps" || rest[0] === "images") return true;
  }
  const length = [3, 2, 1].find((length) =>
    length <= values.length && READ_ONLY_FLAGS.has(values.slice(0, length).join(" "))
  );
  if (!length) return false;
  if (values.some((value) => /\$|\{.*(?:,|\.\.)|(?:,|\.\.).*\{/s.test(value))) return false;
  const command = values.slice(0, length).join(" ");
  const operands = operandsOf(command, values.slice(length), READ_ONLY_FLAGS.get(command)!);
  return Array.isArray(operands) ? takesOperands(command, operands, rest) : operands;
}

/** The arguments that are neither flags nor their values, if every flag is a read-only one. */
function operandsOf(command: string, args: readonly string[], flags: ReadonlyMap<string, FlagKind>): string[] | Answer {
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
    const kind = flags.get(flag);
    if (kind === "needs approval") return false;
    if (kind === "takes a value") {
      const value = attached ?? args[++index];
      if (value === undefined || (value.startsWith("-") && !(flag === "--sort" && command.startsWith("git ")))) {
        return false;
      }
    } else if (kind === "switch") {
      if (attached !== undefined) return false;
    } else if (flag.startsWith("--")) isUntried = true;
    else if (command.startsWith("git ") && /^-\d+$/.test(flag)) continue;
    else if (/grep$|^rg$/.test(command) && /^-[ABCm]\d+$/.test(flag)) continue;
    else {
      // Flags can share a dash only when none of them takes a value.
      const kinds = [...flag.slice(1)].map((letter) =>
        /[a-z]/i.test(letter) ? flags.get(`-${letter}`) : flags.get(`-${letter}`) ?? "needs approval"
      );
      if (kinds.some((kind) => kind !== undefined && kind !== "switch")) return false;
      isUntried ||= kinds.includes(undefined);
    }
  }
  return isUntried ? undefined : operands;
}

function takesOperands(command: string, operands: readonly string[], args: readonly string[]): boolean {
  switch (command) {
    case "git branch":
    case "git tag":
      return operands.length === 0 || args.some((arg) => /^(?:-l|--list|--merged|--no-merged)$/.test(arg));
    case "git reflog":
      return !/^(?:expire|delete|exists)$/.test(operands[0]);
    case "date":
      return operands.every((operand) => operand.startsWith("+"));
    case "ps":
      return !operands.some((operand) => /^[a-z]*e[a-z]*$/i.test(operand));
    case "xargs":
      return operands.length === 0 || /^(?:echo|printf|wc|grep|head|tail)$/.test(operands[0]);
    case "git remote":
    case "git ls-remote":
    case "hostname":
    case "ss":
      return operands.length === 0;
    default:
      return true;
  }
}

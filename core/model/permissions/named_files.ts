import { plainWord, type ShellWord } from "../../syntax/shell_call.ts";
import type { BehaviourName } from "../../tables/call_behaviours.ts";
import { READ_ONLY_FLAGS } from "../../tables/read_only_commands.ts";
import { readSed } from "./sed.ts";
import type { Circumstances } from "./verdict.ts";

/** A word of a command that a release takes for a file. */
export interface FileUse {
  readonly access: "read" | "write";
  readonly word: ShellWord;
  /** Only releases with this behaviour check it. */
  readonly needs?: BehaviourName;
  /** With this behaviour, a `Read` deny rule stops the write too. */
  readonly alsoDeniedBy?: BehaviourName;
  /** Without this behaviour, an `Edit` deny rule does not stop the write. */
  readonly notDenied?: BehaviourName;
}

const READERS =
  /^(?:cd|ls|cat|head|tail|wc|stat|strings|hexdump|od|nl|cut|paste|column|diff|sort|uniq|file|base64|(?:sha1|sha256|md5)sum)$/;
const LATER_READERS = /^(?:tac|rev|fold|expand|unexpand|fmt|comm|cmp|pr|tsort|numfmt)$/;

/** The programs that change files, and that acceptEdits mode allows. */
export const WRITERS = /^(?:mkdir|touch|rm|rmdir|cp|mv|sed)$/;

/** The files that a release looks for among a program's arguments. It knows only a few programs. */
export function filesNamedBy(program: string, args: readonly ShellWord[], at: Circumstances): FileUse[] {
  const values = args.map(({ value }) => value);
  const operands = (takesValue?: (flag: string) => boolean): ShellWord[] =>
    args.filter(({ value }, index) => !value.startsWith("-") && !(index > 0 && takesValue?.(values[index - 1])));
  const as = (access: FileUse["access"], words: readonly ShellWord[], more?: Partial<FileUse>): FileUse[] =>
    words.map((word) => ({ access, word, ...more }));
  const searched = (command: string, needs?: BehaviourName): FileUse[] => {
    const named = operands((flag) => flag !== "-f" && READ_ONLY_FLAGS.get(command)?.get(flag) === "takes a value")
      .slice(command.split(" ").length - 1);
    const files = values.some((value) => /^(?:-[ef]|--regexp)$/.test(value)) ? named : named.slice(1);
    const isRecursive = command === "rg" || values.some((value) => /^-[a-zA-Z]*[rR]/.test(value));
    return as("read", isRecursive ? orHere(files) : files, { needs });
  };

  if (program === "cd" && args.length === 0) return as("read", [plainWord("~")]);
  if (/^(?:cut|paste|column)$/.test(program)) {
    return as("read", operands((flag) => /^-[ds]$/.test(flag) && at.has("cutDelimiterIsNoPath")));
  }
  if (READERS.test(program)) return as("read", program === "ls" ? orHere(operands()) : operands());
  if (LATER_READERS.test(program)) return as("read", operands(), { needs: "checksMoreReaders" });
  switch (program) {
    case "grep":
    case "rg":
      return searched(program);
    case "egrep":
    case "fgrep":
      return searched(program, "checksEgrep");
    case "find": {
      const end = values.findIndex((value) => /^(?:-(?![HLP]$)|[(!])/.test(value));
      return as("read", orHere((end < 0 ? args : args.slice(0, end)).filter(({ value }) => !value.startsWith("-"))));
    }
    case "jq":
      return as("read", operands().slice(1), values.includes("-f") ? { needs: "parsesShell" } : {});
    case "awk":
      return as("read", at.has("awkProgramIsNoPath") ? operands((flag) => /^-[Fv]$/.test(flag)).slice(1) : operands());
    case "git":
      if (values[0] === "grep") return searched("git grep", "checksGitFiles");
      if (values[0] !== "diff") return [];
      return as("read", operands().slice(1), values.includes("--no-index") ? {} : { needs: "checksGitFiles" });
    case "sed": {
      const { kind, files } = readSed(values);
      const named = args.filter(({ value }) => files.includes(value));
      return kind === "prints" ? as("read", named) : as("write", named, { alsoDeniedBy: "readDenyStopsSed" });
    }
    case "cp":
    case "mv": {
      const source: Partial<FileUse> = program === "cp"
        ? { alsoDeniedBy: "readDenyStopsCopy", notDenied: "editDenyStopsCopy" }
        : { alsoDeniedBy: "readDenyStopsMove" };
      return [...as("write", operands().slice(0, -1), source), ...as("write", operands().slice(-1))];
    }
    case "tee":
      return as("write", operands().filter(({ value }) => value !== "/dev/null"), { needs: "checksTee" });
    default:
      return WRITERS.test(program) ? as("write", operands()) : [];
  }
}

function orHere(words: readonly ShellWord[]): readonly ShellWord[] {
  return words.length > 0 ? words : [plainWord(".")];
}

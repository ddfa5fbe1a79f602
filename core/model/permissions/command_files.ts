import { dirname } from "../../base/path.ts";
import { code } from "../../base/text.ts";
import { type FileRedirection, plainWord, type ShellWord } from "../../syntax/shell_call.ts";
import { READ_ONLY_FLAGS } from "../../tables/read_only_commands.ts";
import { absolutePath } from "./call.ts";
import { below, decideRead, decideWrite, isInWorkingFolder, pathRule, shown } from "./file_access.ts";
import { readSed } from "./sed.ts";
import { asks, type Circumstances, ruled, type Verdict } from "./verdict.ts";

const READERS =
  /^(?:cd|ls|cat|head|tail|wc|stat|strings|hexdump|od|nl|cut|paste|column|diff|sort|uniq|file|base64|(?:sha1|sha256|md5)sum)$/;
const LATER_READERS = /^(?:tac|rev|fold|expand|unexpand|fmt|comm|cmp|pr|tsort|numfmt|egrep|fgrep)$/;

/** The programs that change files, and that acceptEdits mode allows. */
export const WRITERS = /^(?:mkdir|touch|rm|rmdir|cp|mv|sed)$/;

/** Where a command stands in its call. */
export interface Position {
  /** The folder that the last `cd` before it leads to. */
  readonly folder?: string;
  /** The call changes to another folder somewhere. */
  readonly hasCd: boolean;
  /** An allow rule matches the command. */
  readonly isAllowed: boolean;
}

/** What stands in the way of the files that a command names, in their order. */
export function fileObjections(words: readonly ShellWord[], position: Position, at: Circumstances): Verdict[] {
  const [{ value: program }, ...args] = words;
  const { read = [], written = [] } = filesOf(program, args, at);
  const objections = [
    ...read.map((word) => objection("read", word, position, at)),
    ...written.map((word) => objection("write", word, position, at, program)),
  ].filter((verdict) => verdict !== undefined);
  if (LATER_READERS.test(program) && objections.length > 0 && !at.has("checksMoreReaders")) return [];
  if (program === "tee" && written.length > 0 && !at.has("checksTee")) return [];
  if ((program === "cp" || program === "mv") && args.some(({ value }) => value.startsWith("-"))) {
    objections.unshift(asks(`${code(program)} with a flag always needs approval`));
  }
  if (written.length > 0 && position.hasCd) objections.push(asks("the call changes directory and writes a file"));
  return objections;
}

/** What stands in the way of a redirection. */
export function redirectionObjection(
  { access, target }: FileRedirection,
  position: Position,
  at: Circumstances,
): Verdict | undefined {
  if (access === "read") {
    const verdict = target.value === "/dev/null" ? undefined : objection(access, target, position, at);
    return verdict && at.has("checksInputRedirection") ? verdict : undefined;
  }
  const isDiscarded = target.value === "/dev/null";
  const verdict = isDiscarded ? undefined : objection(access, target, { ...position, isAllowed: false }, at);
  if (verdict?.decision === "deny" || !position.hasCd || (isDiscarded && at.has("cdWithDiscardedOutput"))) {
    return verdict;
  }
  return asks("the call changes directory and redirects its output");
}

function filesOf(
  program: string,
  args: readonly ShellWord[],
  at: Circumstances,
): { read?: readonly ShellWord[]; written?: readonly ShellWord[] } {
  const operands = (valued?: (flag: string) => boolean): ShellWord[] =>
    args.filter(({ value }, index) => !value.startsWith("-") && !(index > 0 && valued?.(args[index - 1].value)));
  const takesValue = (flag: string): boolean => READ_ONLY_FLAGS.get(program)?.get(flag) === "takes a value";
  if (/^(?:[ef]?grep|rg)$/.test(program)) {
    return { read: operands(takesValue).slice(args.some(({ value }) => /^(?:-[ef]|--regexp)$/.test(value)) ? 0 : 1) };
  }
  if (program === "cd" && args.length === 0) return { read: [plainWord("~")] };
  if (READERS.test(program) || LATER_READERS.test(program)) {
    return { read: operands((flag) => /^(?:cut|paste|column)$/.test(program) && /^-[ds]$/.test(flag)) };
  }
  switch (program) {
    case "find": {
      const end = args.findIndex(({ value }) => /^(?:-(?![HLP]$)|[(!])/.test(value));
      return { read: (end < 0 ? args : args.slice(0, end)).filter(({ value }) => !value.startsWith("-")) };
    }
    case "jq":
    case "awk":
      return { read: operands((flag) => /^-[Fv]$/.test(flag)).slice(1) };
    case "git":
      return args[0]?.value === "diff" && args.some(({ value }) => value === "--no-index")
        ? { read: operands().slice(1) }
        : {};
    case "sed": {
      const { kind, files } = readSed(args.map(({ value }) => value));
      const named = args.filter(({ value }) => files.includes(value));
      return kind === "prints" ? { read: named } : { written: named };
    }
    case "cp":
      return at.has("denyBeforeAsk")
        ? { read: operands().slice(0, -1), written: operands().slice(-1) }
        : { written: operands() };
    case "tee":
      return { written: operands().filter(({ value }) => value !== "/dev/null") };
    default:
      return WRITERS.test(program) ? { written: operands() } : {};
  }
}

function objection(
  access: "read" | "write",
  word: ShellWord,
  { folder, isAllowed }: Position,
  at: Circumstances,
  program?: string,
): Verdict | undefined {
  const value = word.value.replace(/^\$HOME(?=\/|$)/, (home) => at.has("expandsHome") ? "~" : home);
  const isRemoval = program === "rm" || program === "rmdir";
  if (value.includes("$")) return asks(`the path ${code(word.text)} is known only when the command runs`);
  const fixed = word.isGlob ? value.replace(/[^/]*[*?[].*$/s, "") || "." : value;
  const path = absolutePath(fixed, at);
  if (isRemoval && isCritical(path, at) && (!word.isGlob || /(?:^|\/)\*$/.test(value))) {
    return asks(`it removes ${shown(path, at)}, which no rule or mode allows`, "always");
  }
  if (access === "write" && word.isGlob) return asks(`it writes to the pattern ${code(word.text)}`);
  const verdict = access === "read" ? decideRead(path, at, "command") : decideWrite(path, at, "command");
  if (verdict.decision === "deny") return verdict;
  if (access === "read" && folder !== undefined) {
    const moved = absolutePath(fixed, { ...at, cwd: folder });
    const denial = ruled(pathRule("deny", "Read", moved, at), shown(moved, at));
    if (denial) return denial;
  }
  if (verdict.decision === "allow") return undefined;
  const isCovered = access === "write" && isAllowed && !verdict.holds && isInWorkingFolder(path, at);
  return isCovered && at.has("allowRuleCoversWrites") ? undefined : verdict;
}

function isCritical(path: string, at: Circumstances): boolean {
  return dirname(path) === "/" || path === absolutePath("~", at) || below(path, at.cwd) !== undefined;
}

import { code } from "../../base/text.ts";
import type { ShellCall, ShellWord, SimpleCommand } from "../../syntax/shell_call.ts";
import type { BehaviourName } from "../../tables/call_behaviours.ts";
import { criticalRemoval, fileObjection, type Position, redirectionObjection } from "./command_files.ts";
import { commandRule, setsOnlyHarmless, unwrapped } from "./command_rules.ts";
import { deniesPaths } from "./file_access.ts";
import { WRITERS } from "./named_files.ts";
import { FIND_ACTIONS, isReadOnly, JQ_FILE_FLAGS } from "./read_only.ts";
import { readSed } from "./sed.ts";
import { literalOf } from "./shell_obstacles.ts";
import { allows, asks, type Circumstances, ruled, strictest, unknown, type Verdict } from "./verdict.ts";
import type { WrittenRule } from "./written_rules.ts";

/** The verdict of the rule of a list that matches one command of a call. */
export function partRule(list: WrittenRule["list"], command: SimpleCommand, at: Circumstances): Verdict | undefined {
  return ruled(commandRule(list, command, at), code(command.text));
}

/** Decides one command of a call: by its rules, then its files, then whether it needs a rule at all. */
export function decidePart(
  command: SimpleCommand,
  shell: ShellCall,
  place: Omit<Position, "isAllowed">,
  at: Circumstances,
): Verdict {
  const denial = partRule("deny", command, at);
  if (denial) return denial;
  const words = unwrapped(command.words, at).map((word) => withLiterals(word, shell, at));
  const allowance = partRule("allow", command, at);
  const position = { ...place, isAllowed: allowance !== undefined };
  const question = partRule("ask", command, at);
  const objection = objectionTo(command, words, position, at);
  if (question && objection?.decision === "deny") return objection;
  if (question || objection) return { ...(question ?? objection)!, isAboutFile: objection !== undefined };
  if (words.length === 0) return decideAssignments(command, at);

  const what = code(command.text);
  const isExact = allowance?.rule?.specifier === command.text;
  if (allowance && (isExact || !runsOtherCode(words, at))) return allowance;
  if (allowance) return asks(`${what} can run or change other things, so only an exact rule allows it`);
  if (isAcceptedEdit(command, words, at)) return allows("acceptEdits mode allows this file command");
  if (
    at.mode === "acceptEdits" && words[0].value === "sed" && words.some(({ value }) => value === "-n") &&
    !at.has("acceptEditsPrintsWithSed")
  ) {
    return asks(`no allow rule matches ${what}`);
  }
  const readOnly = needsNoRule(command, words, shell, at);
  if (readOnly === undefined) return unknown(`Muster has not observed whether ${what} is read-only with these flags`);
  return readOnly
    ? allows(`${what} is a read-only command, which needs no rule`)
    : asks(`no allow rule matches ${what}`);
}

function objectionTo(
  command: SimpleCommand,
  words: readonly ShellWord[],
  position: Position,
  at: Circumstances,
): Verdict | undefined {
  const redirections = command.redirections.flatMap((it) => redirectionObjection(it, position, at) ?? []);
  const found = words.length > 0 ? fileObjection(words, position, at) : undefined;
  const files = found && (setsOnlyHarmless(command, at) || at.has("parsesShell")) ? found : undefined;
  const named = files?.decision === "deny" ? files : criticalRemoval(words, position.folder, at) ?? files;
  if (redirections.length === 0) return named;
  const redirected = strictest(redirections);
  const worst = named ? strictest([redirected, named]) : redirected;
  return worst === redirected || at.has("denyBeforeRedirection") ? worst : redirected;
}

/** A word with each variable that the call sets to plain text replaced by it. */
function withLiterals(word: ShellWord, shell: ShellCall, at: Circumstances): ShellWord {
  const isOwn = ({ variable }: ShellWord["expansions"][number]): boolean =>
    variable !== undefined && literalOf(variable, shell) !== undefined;
  if (!word.expansions.some(isOwn) || !at.has("ownVariableAllowed")) return word;
  const value = word.value.replace(/\$(\w+)/g, (text, name: string) => literalOf(name, shell) ?? text);
  return { ...word, value, expansions: word.expansions.filter((expansion) => !isOwn(expansion)) };
}

function decideAssignments({ assignments }: SimpleCommand, at: Circumstances): Verdict {
  const needsRule = assignments.find(({ name }) =>
    !at.has(name === "PATH" ? "pathAssignmentAllowed" : "assignmentNeedsNoRule")
  );
  return needsRule ? asks(`no allow rule matches ${code(needsRule.text)}`) : allows("it only sets variables");
}

/** Whether the release holds that a rule for the program's name says too little about what this command does. */
export function runsOtherCode(words: readonly ShellWord[], at: Circumstances): boolean {
  const [program, ...args] = words.map(({ value }) => value);
  const unless = (behaviour: BehaviourName): boolean => !at.has(behaviour);
  if (/^(?:eval|source|\.|exec|trap|alias|hash|let)$/.test(program)) return unless("sourceAllowed");
  if (/^(?:watch|setsid|ionice|flock)$/.test(program)) return unless("watchAllowed");
  switch (program) {
    case "find":
      return (args.some((arg) => FIND_ACTIONS.test(arg)) && unless("findActionsAllowed")) ||
        (words.some(({ isGlob }) => isGlob) && unless("findGlobAllowed"));
    case "awk":
      return args.some((arg) => /^-f$|\bsystem ?\(/.test(arg)) && unless("awkSystemAllowed");
    case "jq":
      return args.some((arg) => JQ_FILE_FLAGS.test(arg));
    case "xargs":
      return WRITERS.test(args[0]) && deniesPaths("Edit", at) && unless("xargsMayWrite");
    default:
      return false;
  }
}

function isAcceptedEdit(command: SimpleCommand, words: readonly ShellWord[], at: Circumstances): boolean {
  const [program, ...args] = words.map(({ value }) => value);
  if (at.mode !== "acceptEdits" || !WRITERS.test(program)) return false;
  const isWrapped = command.assignments.length > 0 || words.length < command.words.length;
  if (isWrapped && !(setsOnlyHarmless(command, at) && at.has("acceptEditsWrapped"))) return false;
  return program === "sed" ? readSed(args).kind === "substitutes" : program !== "mv" || at.has("acceptEditsMoves");
}

function needsNoRule(
  command: SimpleCommand,
  words: readonly ShellWord[],
  shell: ShellCall,
  at: Circumstances,
): boolean | undefined {
  const readOnly = isReadOnly(words, at);
  if (readOnly === false) return false;
  if (command.assignments.length > 0 && !(setsOnlyHarmless(command, at) && at.has("readOnlyWithVariables"))) {
    return false;
  }
  const wrapper = words.length < command.words.length ? command.words[0].value : undefined;
  if (wrapper && wrapper !== "command" && !(wrapper === "timeout" && at.has("readOnlyWithTimeout"))) return false;
  return shell.forms.has("here-document") && words[0].value === "cat" && !at.has("hereDocumentNeedsNoRule")
    ? false
    : readOnly;
}

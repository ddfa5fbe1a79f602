import { once } from "../../base/once.ts";
import { code } from "../../base/text.ts";
import { parsePowerShellCall, type PowerShellCall, type PowerShellCommand } from "../../syntax/powershell_call.ts";
import {
  CMDLETS,
  MAYBE_READ_ONLY,
  NEVER_READ_ONLY,
  OTHER_FILE_CMDLETS,
  QUERYING_CMDLETS,
  READ_ONLY_PROGRAM_LINES,
  WRITING_PROGRAM_LINES,
} from "../../tables/powershell_commands.ts";
import { absolutePath, type ToolCall } from "./call.ts";
import { LONGEST_COMMAND } from "./decide_command.ts";
import { argumentsOf, fileObjections } from "./powershell_files.ts";
import { nameOf, powerShellRule, powerShellTextRule } from "./powershell_rules.ts";
import { isReadOnly, mayBeReadOnly } from "./read_only.ts";
import { allows, asks, type Circumstances, strictest, undecided, unknown, type Verdict } from "./verdict.ts";

/** The commands of a PowerShell call, or `undefined` when it has syntax that Muster does not read. */
export const powerShellOf: (call: ToolCall) => PowerShellCall | undefined = once(({ argument }: ToolCall) =>
  argument!.length > LONGEST_COMMAND ? undefined : parsePowerShellCall(argument!)
);

/** Decides a PowerShell call by its rules with a pattern. */
export function decidePowerShell(call: ToolCall, at: Circumstances): Verdict {
  const shell = powerShellOf(call);
  if (!shell) return undecided("the command has PowerShell syntax that Muster has not observed");
  const { commands } = shell;
  const text = call.argument!;
  const ruledBy = (list: "deny" | "ask"): Verdict | undefined =>
    commands.map((command) => powerShellRule(list, command, at)).find(Boolean);
  const objections = commands.flatMap((command) => fileObjections(command, at));
  const stop = ruledBy("deny") ?? objections.find(({ decision }) => decision === "deny") ?? ruledBy("ask");
  if (stop) return stop;
  if (powerShellTextRule("deny", text, at) ?? powerShellTextRule("ask", text, at)) {
    return undecided("a rule matches the whole call but none of its commands, which Muster has not observed");
  }
  const verdicts = [
    ...objections,
    ...formObjections(shell, text, at),
    ...commands.map((it) => decidePart(it, shell, at)),
  ];
  const verdict = verdicts.find(({ decision, holds }) => decision === "unknown" && holds) ??
    (verdicts.length > 0 ? strictest(verdicts) : unknown("it has no command"));
  if (verdict.decision !== "ask") return verdict;
  const isPlain = !shell.hasExpressions && !text.includes("*") && !commands.some(isMove);
  if (!isPlain && !at.has("powerShellChecksForms")) {
    return unknown("the first releases with the tool allow some calls with a variable, a pattern or `cd`");
  }
  const isNamedWhole = powerShellTextRule("allow", text, at)?.rule?.specifier?.toLowerCase() === text.toLowerCase();
  return isNamedWhole
    ? unknown(`${verdict.reason}, and Muster has not observed whether a rule for the whole call makes up for that`)
    : verdict;
}

function isMove(command: PowerShellCommand): boolean {
  return nameOf(command) === "set-location";
}

function formObjections({ commands, hasExpressions }: PowerShellCall, text: string, at: Circumstances): Verdict[] {
  const open = !hasExpressions ? [] : [
    /\(|\$(?:true|false|null)\b/i.test(text)
      ? unknown("Muster has not observed whether a call with these expressions can run unasked")
      : asks("the call has a variable, a block or a value, which no rule with a pattern allows"),
  ];
  const move = commands.find(isMove);
  if (!move || commands.length === 1) return open;
  const target = absolutePath(move.words.at(-1)!.value, at).toLowerCase();
  const usesPaths = commands.some((it) => it !== move && (CMDLETS.get(nameOf(it))?.access ?? !CMDLETS.has(nameOf(it))));
  return [
    ...open,
    usesPaths && move === commands[0] && target !== at.cwd.toLowerCase()
      ? asks("the call changes directory and runs another command")
      : unknown("Muster has not observed this change of directory"),
  ];
}

function decidePart(command: PowerShellCommand, shell: PowerShellCall, at: Circumstances): Verdict {
  const [name, what] = [nameOf(command), code(command.text)];
  const cmdlet = CMDLETS.get(name);
  if (name === "invoke-expression") return asks(`${what} can run any code`);
  if (!cmdlet && (OTHER_FILE_CMDLETS.test(name) || command.words.some(({ text }) => /^-(?:in|out)file$/i.test(text)))) {
    return undecided(`Muster has not observed how ${what} is decided`);
  }
  const allowance = powerShellRule("allow", command, at);
  const own = allowance ?? withoutRule(command, at);
  if (own.decision !== "allow") return own;
  if (command.words.some(({ kind }) => kind === "expression")) {
    return cmdlet
      ? unknown(`Muster has not observed ${what} with an expression`)
      : asks(`an argument of ${what} is known only when it runs`);
  }
  if (command.isCalled) return unknown("Muster has not observed whether a rule allows this use of `&`");
  if (command.outputs.length > 0) return asks("no rule with a pattern allows a redirection to a file");
  if (command.isPiped && cmdlet?.access) {
    const isListed = name === "select-string" && nameOf(shell.commands[0]) === "get-childitem";
    if (!isListed && (cmdlet.access === "write" || at.has("powerShellChecksPipedPaths"))) {
      return asks(`${what} may get a path from the command before it`);
    }
  }
  if (shell.hasChain) return asks("no rule allows a command that is joined by `&&` or `||`");
  const isExact = allowance?.rule?.specifier?.includes("*") === false;
  if (command.isRedirected && isExact) return asks(`the rule for ${what} does not cover it with a redirection`);
  return own;
}

function withoutRule(command: PowerShellCommand, at: Circumstances): Verdict {
  const [name, what] = [nameOf(command), code(command.text)];
  if (at.mode === "acceptEdits" && /^(?:(?:set|add)-content|remove-item)$/.test(name)) {
    return allows("acceptEdits mode allows this file command");
  }
  const readOnly = needsNoRule(command, at);
  if (readOnly === undefined) return unknown(`Muster has not observed whether ${what} is read-only in PowerShell`);
  return readOnly
    ? allows(`${what} is a read-only command, which needs no rule`)
    : asks(`no allow rule matches ${what}`);
}

function needsNoRule(command: PowerShellCommand, at: Circumstances): boolean | undefined {
  const name = nameOf(command);
  const cmdlet = CMDLETS.get(name);
  if (cmdlet) return cmdlet.isReadOnly && (argumentsOf(command, cmdlet).untried ? undefined : true);
  if (READ_ONLY_PROGRAM_LINES.test(command.text)) return true;
  if (name === "get-process" || name === "get-service") {
    return at.has("readOnlyGetProcess") && (command.words.length === 1 || undefined);
  }
  if (name === "git") {
    const words = command.words.map((word, index) => ({
      ...word,
      ...index === 0 && { value: name },
      expansions: [],
      isGlob: false,
      isMessage: false,
    }));
    return isReadOnly(words, at);
  }
  if (NEVER_READ_ONLY.includes(name) || WRITING_PROGRAM_LINES.test(command.text)) return false;
  const program = name.replace(/\.exe$/, "");
  const mayBe = QUERYING_CMDLETS.test(name) || MAYBE_READ_ONLY.includes(program) || mayBeReadOnly(program);
  return mayBe ? undefined : false;
}

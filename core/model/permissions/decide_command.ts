import { once } from "../../base/once.ts";
import { code } from "../../base/text.ts";
import { parseShellCall, type ShellCall, type SimpleCommand } from "../../syntax/shell_call.ts";

import { absolutePath, type ToolCall } from "./call.ts";
import { fileObjections, type Position, redirectionObjection, WRITERS } from "./command_files.ts";
import { commandRule, setsOnlyHarmless, textRule, unwrapped } from "./command_rules.ts";
import { FIND_ACTIONS, isReadOnly } from "./read_only.ts";
import { readSed } from "./sed.ts";
import { obstacleIn } from "./shell_obstacles.ts";
import { allows, asks, type Circumstances, ruled, strictest, type Verdict } from "./verdict.ts";
import type { WrittenRule } from "./written_rules.ts";

/** Claude Code's limit on the commands that it reads. */
const LONGEST_COMMAND = 10_000;
const RUNS_CODE = /^(?:eval|source|\.|exec|trap|alias|hash|let)$/;
const STARTS_COMMANDS = /^(?:watch|setsid|ionice|flock)$/;

/** The command of a Bash call, parsed. */
export const shellOf: (call: ToolCall) => ShellCall = once((call: ToolCall) =>
  parseShellCall(call.argument!.length > LONGEST_COMMAND ? "" : call.argument!)
);

/** Decides a Bash call by its rules with a pattern. */
export function decideCommand(call: ToolCall, at: Circumstances): Verdict {
  const shell = shellOf(call);
  const { text, commands, forms } = shell;
  if (commands.length === 0 && forms.size === 0) {
    return { decision: "unknown", reason: `the command is over ${LONGEST_COMMAND} characters long` };
  }
  const whole = (list: WrittenRule["list"]): Verdict | undefined =>
    ruled(textRule(list, text, at, ({ kind }) => kind === "exact"), "the command");
  const denial = whole("deny") ?? (commands.length > 1 ? spanningDenial(text, at) : undefined);
  if (denial) return denial;
  if (forms.has("unusual")) {
    return { decision: "unknown", reason: "the command has shell syntax that Muster has not observed" };
  }

  const obstacle = obstacleIn(shell, at);
  if (obstacle) {
    const unchecked = asks(`the command contains ${obstacle}, which Claude Code does not check against allow rules`);
    const inside = strictest([
      unchecked,
      ...partVerdicts(shell, at).filter(({ rule, holds }) => (rule && rule.list !== "allow") || holds === "always"),
    ]);
    if (inside !== unchecked && at.has("denyInsideAnyForm")) return inside;
    return ruled(textRule("deny", text, at), "the command") ?? whole("ask") ?? whole("allow") ?? unchecked;
  }
  const verdict = strictest(partVerdicts(shell, at));
  if (verdict.decision === "deny" || verdict.rule || verdict.holds) return verdict;
  const isExactlyAllowed = commands.length > 1 &&
    commands.every(({ stage, redirections }) => stage === 0 && redirections.length === 0);
  return whole("ask") ?? (isExactlyAllowed ? whole("allow") : undefined) ?? verdict;
}

function spanningDenial(text: string, at: Circumstances): Verdict | undefined {
  const rule = textRule("deny", text, at, ({ kind, pieces }) => kind === "wildcard" && /[|;&]/.test(pieces.join("")));
  return rule && at.has("denySpansCommands") ? ruled(rule, "the command") : undefined;
}

function partVerdicts({ commands }: ShellCall, at: Circumstances): Verdict[] {
  const programOf = (command: SimpleCommand): string | undefined => unwrapped(command.words, at)[0]?.value;
  const targetOf = ({ words }: SimpleCommand): string => absolutePath(words[1]?.value ?? "~", at);
  const moves = commands.filter((command) => programOf(command) === "cd" && targetOf(command) !== at.cwd);
  const verdicts: Verdict[] = [];
  let folder: string | undefined;
  for (const command of commands) {
    verdicts.push(decidePart(command, { folder, hasCd: moves.length > 0 }, at));
    if (moves.includes(command)) folder = targetOf(command);
  }
  if (moves.length > 1) verdicts.push(asks("the call changes directory more than once"));
  if (moves.length > 0 && commands.some((command) => programOf(command) === "git")) {
    verdicts.push(asks("the call changes directory and runs git, which could run that directory's hooks"));
  }
  return verdicts.length > 0 ? verdicts : [allows("it runs no command")];
}

function decidePart(command: SimpleCommand, place: Omit<Position, "isAllowed">, at: Circumstances): Verdict {
  const what = code(command.text);
  const denial = ruled(commandRule("deny", command, at), what);
  if (denial) return denial;
  const words = unwrapped(command.words, at);
  const allowance = ruled(commandRule("allow", command, at), what);
  const position = { ...place, isAllowed: allowance !== undefined };
  const objections = [
    ...command.redirections.flatMap((redirection) => redirectionObjection(redirection, position, at) ?? []),
    ...words.length > 0 ? fileObjections(words, position, at) : [],
  ];
  const [first] = objections;
  const objection = first &&
    (strictest(objections) !== first && at.has("denyBeforeAsk") ? strictest(objections) : first);
  const question = ruled(commandRule("ask", command, at), what);
  if (question || objection) return strictest([question, objection].filter((verdict) => verdict !== undefined));
  if (words.length === 0) return allows("it only sets variables");

  const [program, ...args] = words.map(({ value }) => value);
  const isExact = allowance?.rule?.specifier === command.text;
  const startsOthers = RUNS_CODE.test(program) ? at.has("parsesShell") : (STARTS_COMMANDS.test(program) ||
    (program === "find" && args.some((arg) => FIND_ACTIONS.test(arg)))) && at.has("launchersNeedApproval");
  if (startsOthers && !isExact) return asks(`${what} can run other commands, so only an exact rule allows it`);
  if (allowance) return allowance;
  const isPlain = setsOnlyHarmless(command);
  if (
    at.mode === "acceptEdits" && isPlain && WRITERS.test(program) &&
    (program !== "sed" || readSed(args).kind !== "other")
  ) {
    return allows("acceptEdits mode allows this file command inside the working directories");
  }
  const readOnly = isPlain &&
    isReadOnly(/^(?:timeout|command)$/.test(command.words[0].value) ? words : command.words, at);
  if (readOnly === undefined) {
    return {
      decision: "unknown",
      reason: `Muster has not observed whether ${what} counts as read-only with these flags`,
    };
  }
  return readOnly
    ? allows(`${what} is a read-only command, which needs no rule`)
    : asks(`no allow rule matches ${what}`);
}

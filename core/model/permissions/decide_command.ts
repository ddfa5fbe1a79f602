import { once } from "../../base/once.ts";
import { code } from "../../base/text.ts";
import { groupBy } from "../../base/values.ts";
import { parseShellCall, type ShellCall, type SimpleCommand } from "../../syntax/shell_call.ts";
import type { BehaviourName } from "../../tables/call_behaviours.ts";
import { absolutePath, type ToolCall } from "./call.ts";
import { criticalRemoval } from "./command_files.ts";
import { textRule, unwrapped } from "./command_rules.ts";
import { decidePart, partRule, runsOtherCode } from "./decide_part.ts";
import { hidingForm, obstacleIn } from "./shell_obstacles.ts";
import {
  allows,
  alwaysHolds,
  asks,
  type Circumstances,
  ruled,
  strictest,
  undecided,
  unknown,
  type Verdict,
} from "./verdict.ts";
import type { WrittenRule } from "./written_rules.ts";

/** Claude Code's limit on the commands that it reads. */
export const LONGEST_COMMAND = 10_000;

/** The command of a Bash call, parsed. */
export const shellOf: (call: ToolCall) => ShellCall = once((call: ToolCall) =>
  parseShellCall(call.argument!.length > LONGEST_COMMAND ? "" : call.argument!)
);

/** Decides a Bash call by its rules with a pattern. */
export function decideCommand(call: ToolCall, at: Circumstances): Verdict {
  const shell = shellOf(call);
  const verdict = decideShell(shell, at);
  const doubt = verdict.rule && verdict.rule.list !== "allow" && hidingForm(shell, at);
  return doubt ? undecided(`this release can miss a rule when the call contains ${doubt}`) : verdict;
}

function decideShell(shell: ShellCall, at: Circumstances): Verdict {
  const { text, commands, forms } = shell;
  if (text === "") return unknown(`the command is over ${LONGEST_COMMAND} characters long`);
  const denial = exactly("deny", text, at) ?? spanningDenial(shell, at);
  if (denial) return denial;
  if (forms.has("unusual")) return unknown("the command has shell syntax that Muster has not observed");
  const obstacle = obstacleIn(shell, at);
  if (obstacle) return decideUnchecked(shell, obstacle, at);
  const runner = commands.find((command, index) => isTakenForOtherCode(command, index === 0, at));
  if (runner) return decideWithOtherCode(shell, runner, at);
  if (forms.has("subshell")) return decideWithSubshell(shell, at);
  if (forms.has("background") && !at.has("backgroundAllowed")) return decideInBackground(shell, at);

  const verdict = combined(partVerdicts(shell, at), shell, at);
  if (verdict.decision === "deny" || verdict.holds || (verdict.decision === "ask" && verdict.rule)) return verdict;
  const isList = commands.length > 1 && commands.every(({ stage, redirections }) => stage + redirections.length === 0);
  return exactly("ask", text, at) ?? (isList ? exactly("allow", text, at) : undefined) ?? verdict;
}

/** The strictest verdict. Older releases forget that a rule or a safety check is behind it when there are others. */
function combined(parts: readonly Verdict[], { commands }: ShellCall, at: Circumstances): Verdict {
  const verdict = strictest(parts);
  if (!alwaysHolds(verdict) && verdict.holds !== "against rules") return verdict;
  const isForgotten = (commands.some(({ stage }) => stage > 0) && !at.has("askHoldsInPipelines")) ||
    (verdict.rule && parts.some(({ isAboutFile }) => isAboutFile) && !at.has("askHoldsWithFiles")) ||
    (parts.filter(({ decision }) => decision === "ask").length > 1 && !at.has("askHoldsBesideOthers")) ||
    (!verdict.rule && at.mode === "bypassPermissions" && at.has("bypassProtectsPaths") &&
      !at.has("bypassProtectsCommandPaths"));
  return isForgotten ? { ...verdict, holds: "against patterns" } : verdict;
}

function exactly(list: WrittenRule["list"], text: string, at: Circumstances): Verdict | undefined {
  return ruled(textRule(list, text, at, ({ kind }) => kind === "exact"), "the whole command");
}

function spanningDenial({ text, commands }: ShellCall, at: Circumstances): Verdict | undefined {
  if (commands.length < 2) return undefined;
  const rule = textRule("deny", text, at, ({ kind, pieces }) => kind === "wildcard" && /[|;&]/.test(pieces.join("")));
  return rule && at.has("denySpansCommands") ? ruled(rule, "the whole command") : undefined;
}

function notChecked(obstacle: string, holds?: Verdict["holds"]): Verdict {
  return asks(`the command contains ${obstacle}, so only an exact rule can allow it`, holds);
}

/** Decides a call that the release does not take apart for allow rules. It may still look for deny and ask rules. */
function decideUnchecked(shell: ShellCall, obstacle: string, at: Circumstances): Verdict {
  const { text, commands, forms } = shell;
  const stop = ruleInUnchecked("deny", shell, at) ?? ruleInUnchecked("ask", shell, at);
  if (stop) return stop;
  const removal = commands.map(({ words }) => criticalRemoval(words, undefined, at)).find(Boolean);
  if (removal?.holds && at.has("bypassStopsVariableRemoval")) return removal;
  const [only] = commands;
  if (forms.size === 1 && forms.has("expanding here-document") && commands.length === 1) {
    const rule = textRule("allow", only.text, at, ({ pieces }) => pieces[0].trim() === only.text);
    if (rule && only.redirections.length === 0 && at.has("bareHereDocumentAllowed")) return ruled(rule, "the command")!;
  }
  // A release that does not parse blocks takes `for` and `do` for programs, which some policies allow.
  const isBlockAllowed = /^(?:for|while|if) /.test(text) && textRule("allow", text, at, ({ kind }) => kind !== "exact");
  if (isBlockAllowed && !at.has("parsesShell")) {
    return unknown("Muster has not observed rules for the keywords of a block");
  }
  return exactly("ask", text, at) ?? exactly("allow", text, at) ?? notChecked(obstacle);
}

/** The verdict of a rule that reaches one of the commands of a call that is not taken apart. */
function ruleInUnchecked(list: "deny" | "ask", { text, commands }: ShellCall, at: Circumstances): Verdict | undefined {
  const first = commands.find((command) => !command.isEnclosed && command.words.length > 0);
  const reach = (command: SimpleCommand, hasWildcard: boolean): BehaviourName => {
    if (command === first && text.startsWith(command.text) && hasWildcard) return `${list}AtStartOfUnchecked`;
    return list === "ask" ? "askInUnchecked" : command.isEnclosed ? "denyInSubstitution" : "denyInUnchecked";
  };
  for (const command of commands) {
    const verdict = partRule(list, command, at);
    if (verdict && at.has(reach(command, verdict.rule!.specifier!.includes("*")))) return verdict;
  }
}

/** Releases that do not parse the shell see this only in a `jq` at the start. */
function isTakenForOtherCode({ words }: SimpleCommand, isFirst: boolean, at: Circumstances): boolean {
  if (words.length === 0 || !runsOtherCode(unwrapped(words, at), at)) return false;
  return at.has("parsesShell") || (isFirst && words[0].value === "jq" && !at.has("filesAfterJqFile"));
}

/** Decides a call in which one command can run other code. Many releases then look at none of the call's files. */
function decideWithOtherCode(shell: ShellCall, runner: SimpleCommand, at: Circumstances): Verdict {
  const { text, commands } = shell;
  const denial = at.has("parsesShell")
    ? commands.map((command) => partRule("deny", command, at)).find(Boolean)
    : ruleInUnchecked("deny", shell, at);
  if (denial) return denial;
  const inside = strictest(partVerdicts(shell, at));
  if ((inside.decision === "deny" || inside.holds) && at.has("parsesShell") && at.has("filesBesideOtherCode")) {
    return inside;
  }
  return ruleInUnchecked("ask", shell, at) ?? exactly("ask", text, at) ?? exactly("allow", text, at) ??
    asks(`${code(runner.text)} can run or change other things, so only an exact rule allows the call`);
}

function decideWithSubshell(shell: ShellCall, at: Circumstances): Verdict {
  const denial = shell.commands.map((command) => partRule("deny", command, at)).find(Boolean);
  if (denial && at.has("denyInSubshell")) return denial;
  const inside = strictest(partVerdicts(shell, at));
  if (inside.decision !== "deny") {
    if (alwaysHolds(inside) && at.has("askInSubshell")) return inside;
  } else if (!denial && at.has("filesInSubshell")) {
    const cds = shell.commands.filter(({ words }) => words[0]?.value === "cd");
    const toDenied = cds.some((cd) => strictest(partVerdicts({ ...shell, commands: [cd] }, at)).decision === "deny");
    if (toDenied) return asks("a subshell changes to a directory that a deny rule covers", "against rules");
    if (cds.length === 0 || at.has("filesAfterCdInSubshell")) return inside;
  }
  return asks("the command contains a subshell, which no rule with a pattern can allow");
}

function decideInBackground(shell: ShellCall, at: Circumstances): Verdict {
  if (!at.has("parsesShell")) return notChecked("`&`");
  const own = asks(
    "the command runs in the background with `&`",
    at.has("backgroundHoldsAgainstRules") ? "against rules" : undefined,
  );
  const inside = strictest(partVerdicts(shell, at));
  return inside.decision === "allow" ? own : inside;
}

function partVerdicts(shell: ShellCall, at: Circumstances): Verdict[] {
  const programOf = (command: SimpleCommand): string | undefined => unwrapped(command.words, at)[0]?.value;
  const targetOf = ({ words }: SimpleCommand): string => absolutePath(words[1]?.value ?? "~", at);
  const staysPut = (command: SimpleCommand): boolean =>
    targetOf(command) === at.cwd && (command.words[1]?.value === at.cwd || at.has("cdToSameFolder"));
  const moves = shell.commands.filter((command) => programOf(command) === "cd" && !staysPut(command));
  const runsGit = (commands: readonly SimpleCommand[]): boolean => commands.some((it) => programOf(it) === "git");
  const gitAfterCd = (): Verdict => asks("the call changes directory and runs git, which could run hooks from there");
  let folder: string | undefined;
  let hasRelativeCd = false;

  // Each stage of a pipeline is decided as a call of its own.
  const verdicts = [...groupBy(shell.commands, ({ stage }) => stage).values()].flatMap((commands) => {
    const own = commands.filter((command) => moves.includes(command));
    hasRelativeCd ||= own.some(({ words }) => !/^[/~]/.test(words[1]?.value ?? "~"));
    const parts = commands.map((command) => {
      const verdict = decidePart(command, shell, { folder, hasCd: own.length > 0, hasRelativeCd }, at);
      if (own.includes(command)) folder = targetOf(command);
      return verdict;
    });
    const [objection, behaviour]: [Verdict?, BehaviourName?] = own.length > 1
      ? [asks("the call changes directory more than once"), "denyBeforeSeveralCds"]
      : own.length > 0 && runsGit(commands) && !at.has("cdAndGitAllowed")
      ? [gitAfterCd(), "denyBeforeCdAndGit"]
      : [];
    if (!objection) return parts;
    // Only a denial can come before the objection: an ask rule is not looked at.
    const denial = parts.find(({ decision }) => decision === "deny");
    return [denial && at.has(behaviour!) ? denial : objection];
  });
  if (moves.length > 0 && runsGit(shell.commands) && !at.has("cdAndGitAllowed")) verdicts.push(gitAfterCd());
  return verdicts.length > 0 ? verdicts : [allows("it runs no command")];
}

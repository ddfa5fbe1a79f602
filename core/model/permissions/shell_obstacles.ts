import { code } from "../../base/text.ts";
import type { Expansion, ShellCall, ShellForm, ShellWord } from "../../syntax/shell_call.ts";
import type { BehaviourName } from "../../tables/call_behaviours.ts";
import type { Circumstances } from "./verdict.ts";

/** Each form as a noun, with the behaviour under which a release checks it. No release checks one without. */
const FORMS: Partial<Record<ShellForm, readonly [noun: string, checked?: BehaviourName]>> = {
  "group": ["a group in braces"],
  "case": ["a `case` statement"],
  "function": ["a function"],
  "process substitution": ["a process substitution"],
  "arithmetic command": ["an arithmetic command"],
  "parameter expansion": ["a `${…}` expansion"],
  "escape codes": ["a `$'…'` string"],
  "redirected block": ["a redirected block"],
  "continued here-document": ["more text after the marker of a here-document"],
  "expanding here-document": ["a here-document whose marker is not quoted"],
  "brace expansion": ["a brace expansion", "braceExpansionAllowed"],
  "escaped space": ["a backslash before a space", "escapedSpaceAllowed"],
  "comment": ["a comment", "commentAllowed"],
  "conditional": ["an `if` statement", "parsesShell"],
  "loop": ["a loop", "parsesShell"],
  "negation": ["`!`", "parsesShell"],
  "arithmetic": ["an arithmetic expansion", "parsesShell"],
  "here-string": ["a here-string", "inputRedirectionAllowed"],
};

/** Variables that the shell always has, and that may stand amid other text. */
const SHELL_VARIABLES =
  /^(?:HOME|(?:OLD)?PWD|USER|LOGNAME|SHELL|PATH|HOSTNAME|E?UID|PPID|RANDOM|SECONDS|TMPDIR|[?$!#0-])$/;

/** The piece of syntax, as a noun, that keeps the release from checking a call command by command. */
export function obstacleIn(call: ShellCall, at: Circumstances): string | undefined {
  const { forms, words, commands, text } = call;
  for (const form of forms) {
    const [noun, checked] = FORMS[form] ?? [];
    // A line of comment before the command is dropped by every release.
    if (form === "comment" && !/\S.*\s#/.test(text.replace(/^\s*#.*/gm, ""))) continue;
    if (noun && !(checked && at.has(checked))) return noun;
  }
  const reads = commands.some(({ redirections }) => redirections.some(({ access }) => access === "read"));
  if (reads && !at.has("inputRedirectionAllowed")) return "`<`";
  if (words.some(hidesComment) && !at.has("quotedCommentAllowed")) return "a quoted line that starts with `#`";
  if (words.some(({ text }) => /^["']-/.test(text)) && !isPlainEcho(call) && !at.has("quotedFlagAllowed")) {
    return "a flag in quotes";
  }
  const unchecked = words.flatMap(({ expansions }) => expansions).find((it) => !isChecked(it, call, at));
  if (!unchecked) return undefined;
  return unchecked.variable ? `the variable ${code(`$${unchecked.variable}`)}` : "a command substitution";
}

/** The piece of syntax, as a noun, beside which the release was seen to miss a deny rule that matches. */
export function hidingForm({ words, commands }: ShellCall, at: Circumstances): string | undefined {
  const has = (pattern: RegExp): boolean => words.some(({ text }) => pattern.test(text));
  if (has(/^["'][^]*\w\(/) && !at.has("seesPastQuotedBrackets")) return "brackets in quotes";
  if (has(/^\\[;|&<>]/) && !at.has("seesPastEscapedOperator")) return "a backslash before an operator";
  const isList = commands.filter(({ isEnclosed }) => !isEnclosed).length > 1;
  if (isList && has(/\n\s*#/) && !at.has("seesPastHeading")) return "a quoted line that starts with `#`";
}

/** The plain text that a call itself gives a variable. */
export function literalOf(variable: string, { variables }: ShellCall): string | undefined {
  const value = variables.get(variable);
  return value?.expansions.length === 0 ? value.value : undefined;
}

function isChecked({ variable, place }: Expansion, call: ShellCall, at: Circumstances): boolean {
  const isAmidText = place === "amid text";
  if (variable === undefined) return isAmidText && at.has("parsesShell");
  if (at.has("unknownVariableAllowed")) return true;
  if (call.loopVariables.includes(variable)) return isAmidText && at.has("loopVariableAllowed");
  if (literalOf(variable, call) !== undefined) return at.has("ownVariableAllowed");
  if (isAmidText && (call.variables.has(variable) || SHELL_VARIABLES.test(variable))) return true;
  return variable === "HOME" && at.has("homeAllowed");
}

function hidesComment({ value, isMessage }: ShellWord): boolean {
  return !isMessage && /\n\s*#/.test(value);
}

function isPlainEcho({ commands }: ShellCall): boolean {
  return commands.length === 1 && commands[0].words[0]?.text === "echo";
}

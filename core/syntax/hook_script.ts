import type { Extent } from "../base/position.ts";
import { type ObjectLiteral, readObjectLiteral } from "./object_literal.ts";

/** `inline` is a shell line, which may hold a short program in another language. */
export type Language = "shell" | "python" | "javascript" | "inline";

/** A variable that a script takes from its environment. */
export interface VariableRead extends Extent {
  readonly name: string;
  /** It is tested, or something that is not empty takes its place. */
  readonly hasDefault: boolean;
}

/** A statement that ends a script with a literal code. */
export interface ScriptExit extends Extent {
  readonly code: number;
  /** The branch that leads to it: its condition, comments and messages. */
  readonly branch: string;
}

/** An object that a script prints. */
export interface PrintedObject extends ObjectLiteral {
  readonly toStderr: boolean;
  /** The code of an exit that follows in the same branch. */
  readonly exitCode?: number;
}

/** What the text of a hook's script shows. Its logic is not followed. */
export interface ScriptFacts {
  /** The text, with spaces in place of the lines that are comments. */
  readonly code: string;
  readonly variables: readonly VariableRead[];
  readonly exits: readonly ScriptExit[];
  readonly printed: readonly PrintedObject[];
  readonly readsStdin: boolean;
}

// Longer scripts are bundles, whose text says little about any one hook.
const MAX_LENGTH = 100_000;
const MAX_FACTS = 200;
const REACH = 600;

const SHELL_VARIABLE = /(?<!\\)\$\{?([A-Z][A-Z_]+)\b(:?[-=+?][^}]|)/g;
const OTHER_VARIABLE =
  /(?:\benviron(?:\.get\(|\[)|\bgetenv\(|\benv(?:\.get\(|\[|\.))\s?\\?["']?([A-Z][A-Z_]+)\b(?:\\?["']\]?)?(, ?(?!""|'')| ?\|\|| ?\?\?|\) or |)/g;
const SHELL_EXIT = /(?<![\w.-])exit +(\d+)\b/g;
const OTHER_EXIT = /\b(?:(?:sys\.|process\.|Deno\.|os\._)?exit\(|SystemExit\(|exitCode = )(\d+)\b\)?/g;
const BRANCH = /(?:^|[\s;])(?:if|elif|else|except|catch|case|fi|esac|done|def|function)\b|;;|^[ \t]*\}$/gm;
const STDIN =
  /\bstdin\b|\$\(cat\b ?-?(?: 2>\S+)?[ )]|\bjq\b|\bread +-|\bread(?:File|FileSync|Sync)\(0|\binput\(\)|\bfileinput\b/i;

const SHELL_PRINT =
  /(?:\b(?:echo|printf)(?: +-\w+| +["']%s(?:\\n)?["'])* +["']|\bjq +(?:-[a-z]*n[a-z]*|-c +-n)\b(?:[^\n|']|\\\n){0,300}'|\bcat +(?:>&2 +)?<<-? ?["']?\w+["']?(?: +>&2)?\n)\s{0,40}(?=\{)/g;
const OTHER_PRINT =
  /\b(?:(?:print|console\.(?:log|error)|std(?:out|err)\.write)\(\s{0,40}(?:json\.dumps\(|JSON\.stringify\(|['`])|json\.dump\()\s{0,40}(?=\{|(\w+)\s{0,40}[,)])/g;

/** The language of a script, by its name or else its `#!` line. */
export function languageOf(name: string, text: string): Language | undefined {
  const hint = /\.(\w+)$/.exec(name)?.[1] ?? /^#!.{0,60}?\b(?:(?:ba|da|z)?sh|python|node)/.exec(text)?.[0] ?? "";
  if (/(?:^|\W)(?:ba|da|z)?sh$/.test(hint)) return "shell";
  if (/^py$|python$/.test(hint)) return "python";
  return /^[cm]?[jt]s$|node$/.test(hint) ? "javascript" : undefined;
}

/** Reads a hook's script or inline command, in linear time. */
export function readHookScript(source: string, language: Language): ScriptFacts {
  const text = source.length > MAX_LENGTH ? "" : source;
  const code = withoutComments(text, language);
  const matches = (shell: RegExp, other: RegExp): RegExpExecArray[] =>
    [
      ...language === "shell" || language === "inline" ? code.matchAll(shell) : [],
      ...language === "shell" ? [] : code.matchAll(other),
    ].slice(0, MAX_FACTS);
  const exits = matches(SHELL_EXIT, OTHER_EXIT).map(({ 0: all, 1: number, index }) => ({
    start: index,
    end: index + all.length,
    code: Number(number),
    branch: text.slice(leadInStart(code, index), index) + /^.{0,80}/.exec(text.slice(index, index + 80))![0],
  }));
  return {
    code,
    exits,
    readsStdin: STDIN.test(code),
    variables: matches(SHELL_VARIABLE, OTHER_VARIABLE).map(({ 0: all, 1: name, 2: fallback, index }) => {
      const start = index + all.indexOf(name);
      const isTested = /-[nzf] "?$/.test(code.slice(Math.max(0, index - 4), index));
      return { name, start, end: start + name.length, hasDefault: fallback !== "" || isTested };
    }),
    printed: matches(SHELL_PRINT, OTHER_PRINT).flatMap((print) => printedBy(print, code, exits) ?? []),
  };
}

function withoutComments(text: string, language: Language): string {
  const comment = language === "javascript"
    ? /^[ \t]*(?:\/\/|\/\*|\* |\*\/|\*$).*/gm
    : language === "python"
    ? /^[ \t]*(?:#.*|"""[^]*?""")/gm
    : /^[ \t]*#.*/gm;
  return text.replace(comment, (found) => found.replace(/[^\n]/g, " "));
}

function branchStart(code: string, offset: number): number {
  const from = Math.max(0, offset - REACH);
  return from + ([...code.slice(from, offset).matchAll(BRANCH)].at(-1)?.index ?? 0);
}

/** Outside a branch, only the line before says anything about a statement. */
function leadInStart(code: string, offset: number): number {
  const start = branchStart(code, offset);
  if (/^[\s;]*(?:if|elif|else|except|catch|case|;;)/.test(code.slice(start, offset))) return start;
  return start + code.slice(start, offset).split("\n").slice(0, -2).join("\n").length;
}

function printedBy(print: RegExpExecArray, code: string, exits: readonly ScriptExit[]): PrintedObject | undefined {
  const { 0: opening, 1: name, index } = print;
  const start = name === undefined ? index + opening.length : assignedObject(name, code, index);
  const literal = start === undefined ? undefined : readObjectLiteral(code, start);
  if (!literal) return undefined;
  const end = name === undefined ? literal.end : index + opening.length;
  const before = /[^\n]*$/.exec(code.slice(Math.max(0, index - 80), index))![0];
  const after = /^[^\n;]*/.exec(code.slice(end, end + 80))![0].split(/&&|\|\|/)[0];
  const toStderr = /stderr|>&2|\.error/.test(opening + after);
  const isCaptured = /\$\( ?$|`$/.test(before) ||
    /\||(?<!2)>(?!&)|^, ?(?!sys\.std|indent|null)\w+\s?[,)]|file=/.test(after);
  if (isCaptured && !toStderr) return undefined;
  const next = exits.find((exit) => exit.start >= end);
  return { ...literal, toStderr, exitCode: next && branchStart(code, next.start) <= end ? next.code : undefined };
}

/** Where the object starts that was last given to a name, unless the script goes on to change it. */
function assignedObject(name: string, code: string, before: number): number | undefined {
  const from = Math.max(0, before - 3 * REACH);
  const use = [...code.slice(from, before).matchAll(new RegExp(`\\b${name}\\b( = (?=\\{))?`, "g"))].at(-1);
  return use?.[1] ? from + use.index + use[0].length : undefined;
}

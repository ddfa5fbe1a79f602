import { code } from "../../base/text.ts";
import type { ShellCall, ShellForm } from "../../syntax/shell_call.ts";
import type { Circumstances } from "./verdict.ts";

const NEVER_CHECKED: Partial<Record<ShellForm, string>> = {
  "subshell": "a subshell",
  "group": "a group in braces",
  "case": "a `case` statement",
  "function": "a function",
  "process substitution": "a process substitution",
  "arithmetic command": "an arithmetic command",
  "brace expansion": "a brace expansion",
  "parameter expansion": "a `${…}` expansion",
  "escape codes": "a `$'…'` string",
  "escaped space": "a backslash before a space",
};

const CHECKED_ONCE_PARSED: Partial<Record<ShellForm, string>> = {
  "conditional": "an `if` statement",
  "loop": "a loop",
  "negation": "`!`",
  "arithmetic": "an arithmetic expansion",
  "here-string": "a here-string",
};

/** Variables that the shell always has, and that may stand amid other text. */
const KNOWN_VARIABLES =
  /^(?:HOME|PWD|OLDPWD|USER|LOGNAME|SHELL|PATH|HOSTNAME|UID|EUID|PPID|RANDOM|SECONDS|TMPDIR|[?$!#0-9-])$/;

/** The piece of syntax, as a noun, that keeps the release from checking a call command by command. */
export function obstacleIn(call: ShellCall, at: Circumstances): string | undefined {
  const { forms, words, commands } = call;
  const named = (names: Partial<Record<ShellForm, string>>): string | undefined =>
    [...forms].map((form) => names[form]).find(Boolean);
  const always = named(NEVER_CHECKED);
  if (always) return always;
  if (forms.has("background") && !at.has("backgroundAllowed")) return "`&`";
  if (forms.has("expanding here-document") && !at.has("expandingHereDocumentAllowed")) {
    return "a here-document whose marker is not quoted";
  }
  const expansions = words.flatMap((word) => word.expansions);
  const early = named(CHECKED_ONCE_PARSED) ??
    (expansions.some(({ variable }) => !variable) ? "a command substitution" : undefined) ??
    (commands.some((it) => it.redirections.some(({ access }) => access === "read")) ? "`<`" : undefined);
  const hidesComment = words.some(({ value, isMessage }) => !isMessage && /\n\s*#/.test(value));
  if (!early && !hidesComment && expansions.length === 0) return undefined;
  if (!at.has("parsesShell")) return early;
  if (hidesComment) return "a quoted line that starts with `#`";

  const own = commands.filter(({ words }) => words.length === 0).flatMap(({ assignments }) => assignments);
  const unchecked = expansions.find(({ variable, place }) => {
    if (variable === undefined) return place !== "amid text";
    const set = own.find(({ name }) => name === variable);
    if (set || call.loopVariables.includes(variable)) {
      const isLiteral = set?.value?.expansions.length === 0;
      return !(isLiteral || place === "amid text") || !at.has("ownVariablesAllowed");
    }
    if (place === "amid text" && KNOWN_VARIABLES.test(variable)) return false;
    return variable !== "HOME" || !at.has("expandsHome");
  });
  return unchecked &&
    (unchecked.variable ? `the variable ${code(`$${unchecked.variable}`)}` : "a command substitution");
}

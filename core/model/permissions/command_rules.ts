import { basename } from "../../base/path.ts";
import { plainWord, type ShellWord, type SimpleCommand } from "../../syntax/shell_call.ts";
import { HARMLESS_VARIABLES } from "../../tables/read_only_commands.ts";
import { type CommandRule, isBare, matchesCommand, singleSpaced } from "./policy.ts";
import type { SessionRule } from "./session_rules.ts";
import { type Circumstances, firstRule } from "./verdict.ts";
import type { WrittenRule } from "./written_rules.ts";

type Words = readonly ShellWord[];

/** For each program that starts another, its flags that take a value. */
const WRAPPERS = new Map([
  ["timeout", /^(?:-[ks]|--kill-after|--signal)$/],
  ["time", /^$/],
  ["nohup", /^$/],
  ["nice", /^-n$/],
  ["stdbuf", /^-[ioe]$/],
  ["command", /^$/],
  ["builtin", /^$/],
]);
const LAUNCHERS = new Map([
  ["sudo", /^-[ugCDhpRrTtU]$/],
  ["doas", /^-[uC]$/],
  ["env", /^-[uC]$/],
  ["exec", /^-a$/],
  ["watch", /^-n$/],
  ["setsid", /^$/],
  ["ionice", /^-[cn]$/],
  ["xargs", /^-[nIPLdEsa]$/],
]);

/** The command that a wrapper such as `timeout 30` starts, as far as the release sees through it. */
export function unwrapped(words: Words, at: Circumstances): Words {
  const [name, first] = words.map(({ text }) => text);
  const valued = WRAPPERS.get(name);
  if (!valued) return words;
  if ((name === "command" || name === "builtin") && (/^-[vV]/.test(first) || !at.has("commandWrapper"))) return words;
  const isLater = name === "stdbuf" || (name === "nice" ? first !== "-n" : first?.startsWith("-"));
  if (isLater && !at.has("moreWrappers")) return words;
  const rest = afterFlags(words, valued).slice(name === "timeout" ? 1 : 0);
  return rest.length === 0 ? words : unwrapped(rest, at);
}

/** Whether a command sets only variables that leave its meaning as it is. */
export function setsOnlyHarmless({ assignments }: SimpleCommand): boolean {
  return assignments.every(({ name, text }) => HARMLESS_VARIABLES.has(name) && /^\w+=[\w./:-]+$/.test(text));
}

/** The rule of a list that matches one command. Deny and ask rules see through more than allow rules do. */
export function commandRule(
  list: WrittenRule["list"],
  command: SimpleCommand,
  at: Circumstances,
): SessionRule | undefined {
  const { text, words } = command;
  const written = (words: Words): string => words.map(({ text }) => text).join(" ");
  const isHarmless = setsOnlyHarmless(command);
  const asWritten = textRule(list, text, at);
  if (asWritten || words.length === 0 || (list === "allow" && !isHarmless)) return asWritten;

  const inner = unwrapped(words, at);
  const seen = [words, inner].filter((some) => some !== words || command.assignments.length > 0);
  const rule = seen.map((some) => textRule(list, written(some), at)).find(Boolean);
  if (rule) return isHarmless || at.has("denyPastAssignments") ? rule : undefined;
  if (inner[0].text === "xargs") {
    const given = textRule(list, written(inner.slice(1)), at, ({ kind }) => kind !== "exact");
    if (given) return given;
  }
  if (list === "allow") return undefined;

  // Each further spelling needs a release that looks at it, which is asked only once a rule matches.
  for (let layer = inner, isLaunched = false; layer.length > 0; layer = launchedBy(layer, at), isLaunched = true) {
    const values = layer.map(({ value }) => value);
    const byName = [plainWord(basename(values[0])), ...layer.slice(1)];
    const spellings = [
      [written(layer), undefined],
      [values.join(" "), "denyIgnoresQuotes"],
      [written(byName), "denyByProgramName"],
    ] as const;
    for (const [spelling, behaviour] of spellings) {
      if (!isLaunched && !behaviour) continue;
      const rule = textRule(list, spelling, at);
      if (rule && (!isLaunched || at.has("denyPastLaunchers")) && (!behaviour || at.has(behaviour))) return rule;
    }
  }
}

/** The rule of a list that matches a text as it stands. */
export function textRule(
  list: WrittenRule["list"],
  text: string,
  at: Circumstances,
  counts: (pattern: CommandRule) => boolean = () => true,
): SessionRule | undefined {
  const matches = (pattern: CommandRule): boolean => {
    if (pattern.kind === "wildcard" && text.includes("\n") && !at.has("parsesShell")) return false;
    if (matchesCommand(pattern, text)) return true;
    if (pattern.kind === "exact") return false;
    return !isBare(pattern, singleSpaced(text)) || at.has("wildcardMatchesBare");
  };
  return firstRule(
    at,
    list,
    (policy) =>
      policy.forCommand(text).filter((pattern) => pattern.rule.list === list && counts(pattern) && matches(pattern))
        .map(({ rule }) => rule),
  );
}

function launchedBy(words: Words, at: Circumstances): Words {
  const valued = LAUNCHERS.get(words[0].value);
  const rest = valued ? afterFlags(words, valued) : [];
  const start = rest.findIndex(({ text }) => !/^\w+=/.test(text));
  return start < 0 ? [] : unwrapped(rest.slice(start), at);
}

function afterFlags(words: Words, valued: RegExp): Words {
  let index = 1;
  while (words[index]?.value.startsWith("-")) index += valued.test(words[index].value) ? 2 : 1;
  return words.slice(index);
}

import { basename } from "../../base/path.ts";
import type { ShellWord, SimpleCommand } from "../../syntax/shell_call.ts";
import type { BehaviourName } from "../../tables/call_behaviours.ts";
import { HARMLESS_VARIABLES } from "../../tables/read_only_commands.ts";
import { type CommandRule, isBare, matchesCommand, singleSpaced } from "./policy.ts";
import type { SessionRule } from "./session_rules.ts";
import { type Circumstances, firstRule } from "./verdict.ts";
import type { WrittenRule } from "./written_rules.ts";

type Words = readonly ShellWord[];
type List = WrittenRule["list"];

/** A text that a rule may be compared with, on the releases that have every one of some behaviours. */
type Spelling = readonly [text: string, ...needs: BehaviourName[]];

const NONE = /^$/;

/** The programs that every kind of rule sees through, each with its flags that take a value. */
const WRAPPERS = new Map([
  ["timeout", /^(?:-[ks]|--kill-after|--signal)$/],
  ["time", NONE],
  ["nohup", NONE],
  ["nice", /^-n$/],
  ["stdbuf", /^-[ioe]$/],
  ["command", NONE],
  ["builtin", NONE],
]);

/** The programs that only deny and ask rules see through. */
const LAUNCHERS = new Map([
  ["sudo", /^-[ugCDhpRrTtU]$/],
  ["env", /^-[uC]$/],
  ["exec", /^-a$/],
  ["watch", /^-n$/],
  ["setsid", NONE],
  ["ionice", /^-[cn]$/],
  ["strace", /^-[eop]$/],
  ["flock", /^-[wE]$/],
  ["xargs", /^-[nIPLdEsa]$/],
]);

const REACH = {
  deny: { launched: "denyPastLaunchers", unquoted: "denyIgnoresQuotes", named: "denyByProgramName" },
  ask: { launched: "askPastLaunchers", unquoted: "askIgnoresQuotes", named: "askByProgramName" },
} as const;

/** The command that a wrapper such as `timeout 30` starts, as far as the release sees through it. */
export function unwrapped(words: Words, at: Circumstances): Words {
  const [name, first = ""] = words.map(({ text }) => text);
  const valued = WRAPPERS.get(name);
  if (!valued || (name === "command" && /^-[vV]/.test(first))) return words;
  const isLater = name === "stdbuf" || (name === "nice" ? first !== "-n" : first.startsWith("-"));
  const isBuiltin = name === "command" || name === "builtin";
  if (!at.has(isBuiltin ? "commandWrapper" : isLater ? "moreWrappers" : "firstWrappers")) return words;
  const rest = afterFlags(words, valued).slice(name === "timeout" ? 1 : 0);
  return rest.length === 0 ? words : unwrapped(rest, at);
}

/** Whether a command sets only variables that leave its meaning as it is. */
export function setsOnlyHarmless({ assignments }: SimpleCommand, at: Circumstances): boolean {
  return assignments.every(({ name, text }) => {
    const behaviour = HARMLESS_VARIABLES.get(name);
    return behaviour !== undefined && /^\w+=[\w./:-]+$/.test(text) && at.has(behaviour);
  });
}

/** The rule of a list that matches one command. Deny and ask rules see through more than allow rules do. */
export function commandRule(list: List, command: SimpleCommand, at: Circumstances): SessionRule | undefined {
  const asWritten = textRule(list, command.text, at);
  if (asWritten || command.words.length === 0) return asWritten;
  const isHarmless = setsOnlyHarmless(command, at);
  if (list === "allow" && !isHarmless) return undefined;
  const inner = unwrapped(command.words, at);
  const isSeen = (needs: readonly BehaviourName[]): boolean =>
    needs.every(at.has) && (isHarmless || at.has("denyPastAssignments"));

  // A behaviour is asked for only once a rule matches, so that it splits no span in vain.
  for (const [text, ...needs] of spellingsOf(list, command, inner, at)) {
    const rule = text === command.text ? undefined : textRule(list, text, at);
    if (rule && isSeen(needs)) return rule;
  }
  if (inner[0].text !== "xargs") return undefined;
  const rule = textRule(list, written(inner.slice(1)), at, ({ kind }) => kind !== "exact");
  return rule && isSeen(["xargsWrapper"]) ? rule : undefined;
}

/** The rule of a list that matches a text as it stands. */
export function textRule(
  list: List,
  text: string,
  at: Circumstances,
  counts: (pattern: CommandRule) => boolean = () => true,
): SessionRule | undefined {
  const matches = (pattern: CommandRule): boolean => {
    // Lines that look like comments are dropped first, even inside quotes.
    const hasLines = pattern.kind === "wildcard" && /\n\s*[^\s#]/.test(text);
    if (hasLines && !at.has("wildcardSpansLines")) return false;
    if (matchesCommand(pattern, text)) return true;
    return pattern.kind !== "exact" && (!isBare(pattern, singleSpaced(text)) || at.has("wildcardMatchesBare"));
  };
  return firstRule(
    at,
    list,
    (policy) =>
      policy.forCommand(text).filter((pattern) => pattern.rule.list === list && counts(pattern) && matches(pattern))
        .map(({ rule }) => rule),
  );
}

function* spellingsOf(list: List, command: SimpleCommand, inner: Words, at: Circumstances): Generator<Spelling> {
  const unquoted = (words: Words): string => words.map(({ value }) => value).join(" ");
  if (command.assignments.length > 0) yield [written(command.words)];
  if (inner !== command.words) yield [written(inner)];
  if (list === "allow") return yield [unquoted(inner), "allowIgnoresQuotes"];
  const reach = REACH[list];
  const launching = ([program, first]: Words): BehaviourName =>
    program.value === "xargs" && first?.value.startsWith("-") ? "denyPastXargsFlags" : reach.launched;
  const needs: BehaviourName[] = [];
  for (let layer = inner; layer.length > 0; layer = launchedBy(layer, at)) {
    const [{ value: program }, ...args] = layer;
    if (layer !== inner && launchedBy(layer, at).length > 0) {
      yield [written(layer), "denyBetweenLaunchers", ...needs];
      needs.push(launching(layer));
      continue;
    }
    if (layer !== inner) yield [written(layer), ...needs];
    yield [unquoted(layer), reach.unquoted, ...needs];
    if (program !== layer[0].text && list === "deny") {
      yield [`${program} ${written(args)}`.trim(), "denyIgnoresQuotedName", ...needs];
    }
    if (program.includes("/")) yield [`${basename(program)} ${written(args)}`.trim(), reach.named, ...needs];
    needs.push(launching(layer));
  }
}

function written(words: Words): string {
  return words.map(({ text }) => text).join(" ");
}

function launchedBy(words: Words, at: Circumstances): Words {
  const valued = LAUNCHERS.get(words[0].value);
  const rest = valued ? afterFlags(words, valued).slice(words[0].value === "flock" ? 1 : 0) : [];
  const start = rest.findIndex(({ text }) => !/^\w+=/.test(text));
  return start < 0 ? [] : unwrapped(rest.slice(start), at);
}

function afterFlags(words: Words, valued: RegExp): Words {
  let index = 1;
  while (words[index]?.value.startsWith("-")) index += valued.test(words[index].value) ? 2 : 1;
  return words.slice(index);
}

import { once } from "../../base/once.ts";
import { code } from "../../base/text.ts";
import { type CommandPattern, parseCommandPattern } from "../../syntax/command_rule.ts";
import type { PowerShellCommand } from "../../syntax/powershell_call.ts";
import type { BehaviourName } from "../../tables/call_behaviours.ts";
import { ALIASES } from "../../tables/powershell_commands.ts";
import { parameterOf } from "./parameters.ts";
import { isBare, isForWholeTool, matchesCommand, type Policy, singleSpaced } from "./policy.ts";
import { type Circumstances, firstRule, ruled, type Verdict } from "./verdict.ts";
import type { WrittenRule } from "./written_rules.ts";

type List = WrittenRule["list"];

const EXTENSION = /^([^\\/]+)\.(?:exe|cmd)$/;

/** The cmdlet or program that a command starts, in lower case. */
export function nameOf({ words }: PowerShellCommand): string {
  const name = words[0].value.toLowerCase();
  return ALIASES.get(name) ?? name;
}

/** A PowerShell rule's pattern in lower case: as written, with its alias spelt out, and without its program's extension. */
export const patternsOf: (rule: WrittenRule) => readonly CommandPattern[] = once(({ specifier }: WrittenRule) =>
  [(name: string) => name, (name: string) => ALIASES.get(name) ?? name, (name: string) => name.replace(EXTENSION, "$1")]
    .map((respelt) => parseCommandPattern(singleSpaced(specifier!.toLowerCase()).replace(/^[^\s:]+/, respelt)))
);

/** The PowerShell rules of a settings file that have a pattern. */
export function powerShellRules(policy: Policy): readonly WrittenRule[] {
  return policy.forTool("PowerShell")
    .filter((rule) => rule.tool === "PowerShell" && !isForWholeTool(rule) && !parameterOf(rule));
}

/** The verdict of the rule of a list that matches a text, in any case. */
export function powerShellTextRule(list: List, text: string, at: Circumstances, shown = text): Verdict | undefined {
  const lower = singleSpaced(text.toLowerCase());
  const matches = (rule: WrittenRule): boolean =>
    rule.list === list &&
    patternsOf(rule).some((pattern, index) =>
      (matchesCommand(pattern, lower) || isBare(pattern, lower)) && (index < 2 || at.has("powerShellIgnoresExtension"))
    );
  return ruled(firstRule(at, list, (policy) => powerShellRules(policy).filter(matches)), code(shown));
}

/** The verdict of the rule of a list that matches one command. Deny and ask rules see through more than allow rules do. */
export function powerShellRule(list: List, command: PowerShellCommand, at: Circumstances): Verdict | undefined {
  for (const [text, ...needs] of spellingsOf(list, command)) {
    const verdict = powerShellTextRule(list, text, at, command.text);
    if (verdict && needs.every(at.has)) return verdict;
  }
}

function* spellingsOf(list: List, command: PowerShellCommand): Generator<[text: string, ...needs: BehaviourName[]]> {
  const args = command.words.slice(1);
  const name = nameOf(command);
  const written = (program: string): string => [program, ...args.map(({ text }) => text)].join(" ");
  yield [command.text];
  yield [written(name)];
  if (list === "allow") return;
  const program = name.replace(EXTENSION, "$1");
  const needs: BehaviourName[] = program === name ? [] : ["powerShellIgnoresExtension"];
  yield [written(program), ...needs];
  yield [[program, ...args.map(({ value }) => value)].join(" "), ...needs];
}

import type { Edit } from "../../../base/edit.ts";
import { once } from "../../../base/once.ts";
import { code } from "../../../base/text.ts";
import { ruleFix, type RuleFlaw } from "../../../model/permissions/flaw.ts";
import { ruleFlaw } from "../../../model/permissions/rule_flaws.ts";
import { ruleEntries, type RuleEntry, type RuleText } from "../../../model/permissions/written_rules.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { isIgnored } from "../../../model/settings/flaws.ts";
import type { Entry } from "../../../source/entry.ts";
import type { JsonDocument } from "../../../syntax/json.ts";
import type { Release } from "../../../tables/releases/release.ts";
import type { Problem, Severity } from "../../rule.ts";
import { json, SETTINGS } from "../_examples.ts";

/** Whether a file has this rule, or one for the whole tool, in the same list. A leading `./` makes no difference. */
export function hasRule(json: JsonDocument, { list, text }: RuleText): boolean {
  return [text, text.split("(", 1)[0]].some((text) => keysOf(json).has(keyOf({ list, text })));
}

const keysOf = once((json: JsonDocument) => new Set(ruleEntries(json).map(keyOf)));

function keyOf({ list, text }: RuleText): string {
  return `${list} ${text.replace("(./", "(")}`;
}

/** How grave it is that a rule has no effect. An allow rule that has none loses no restriction. */
export function severityOfLoss({ list }: RuleText): Severity {
  return list === "allow" ? "warning" : "error";
}

/** The rules with a flaw of one kind, apart from those for which `settings-voided` reports the whole file. */
export function* flawedRules(
  settings: SettingsFile,
  kind: RuleFlaw["kind"],
  release: Release,
): Generator<[RuleEntry, RuleFlaw]> {
  for (const entry of ruleEntries(settings.json)) {
    const flaw = ruleFlaw(entry, release);
    if (flaw?.kind === kind && !(flaw.losesFile && isIgnored(settings, release))) yield [entry, flaw];
  }
}

/** The finding that a rule has no effect. */
export function noEffect({ file }: SettingsFile, entry: RuleEntry, flaw: Omit<RuleFlaw, "kind">): Problem {
  return {
    file,
    extent: entry.extent(),
    message: `The ${entry.list} rule ${code(entry.text)} has no effect: ${flaw.reason}`,
    help: flaw.help,
    severity: severityOfLoss(entry),
    fix: ruleFix(entry, flaw),
  };
}

/** The edit that adds rules after one, on lines of their own if it stands on one. */
export function addAfter(file: Entry, { extent }: RuleEntry, rules: readonly string[]): Edit {
  const { start, end } = extent();
  const separator = /\n[ \t]*$/.exec(file.text!.slice(Math.max(0, start - 80), start))?.[0] ?? " ";
  return { start: end, end, text: rules.map((text) => `,${separator}${JSON.stringify(text)}`).join("") };
}

/** The files of an example whose settings have these deny rules. */
export function denying(...deny: string[]): Record<string, string> {
  return withPermissions({ deny });
}

/** The files of an example whose settings have these lists of rules. */
export function withPermissions(permissions: Partial<Record<RuleText["list"], string[]>>): Record<string, string> {
  return { [SETTINGS]: json({ permissions }) };
}

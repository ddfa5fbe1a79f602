import type { SkillSource } from "../../../model/skills/skill.ts";
import type { ArgumentPlaceholder } from "../../../model/skills/substitution.ts";
import { writtenField } from "../../../model/written_fields.ts";
import { isFenced, lineBefore } from "./_skills.ts";

/** What a `$N` plainly is in its author's eyes, unless that is an argument. */
export function literalUse(
  { file, kind }: SkillSource,
  { start, end, index }: ArgumentPlaceholder,
): "awk" | "amount" | "code" | undefined {
  const before = lineBefore(file, start);
  if (/\bawk\b[^'|]*'[^']*$|\{\s*print\b[^{}]*$/.test(before)) return "awk";
  if (
    index > 9 ||
    /^([.,]\d|\/(mo|day|hr|hour|user|year|yr)|\+| (million|billion|per)\b)/.test(file.text!.slice(end, end + 12))
  ) {
    return "amount";
  }
  const takesArguments = kind === "command" || ["argument-hint", "arguments"].some((key) => writtenField(file, key));
  if (/\\$/.test(before)) return "code";
  return !takesArguments && isFenced(file, start) ? "code" : undefined;
}

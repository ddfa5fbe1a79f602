import type { SkillSource } from "../../../model/skills/skill.ts";
import type { ArgumentPlaceholder } from "../../../model/skills/substitution.ts";
import { writtenField } from "../../../model/written_fields.ts";
import { isFenced, isInlineCode, lineBefore } from "./_skills.ts";

const BEFORE_AMOUNT = /(?:(?<![\w/])(?:~|US)|[≈€£]|\b(?:costs?|costing|priced at|pays?|spends?|worth) )$/i;
const AFTER_AMOUNT =
  /^(?:[.,–-]\d|\/(?:mo|month|day|week|hr|hour|min|user|seat|year|yr|[GT]B|1?[KM])\b|\+| (?:[mb]illion|per|spent|USD|a (?:day|month|year))\b)/;
const OTHER_AMOUNT = /\$\d(?:\d|[.,]\d)/;

/** Whether a skill is written to be given arguments. */
export function takesArguments({ file, kind }: SkillSource): boolean {
  return kind === "command" || ["argument-hint", "arguments"].some((key) => writtenField(file, key));
}

/** What a `$N` plainly is in its author's eyes, unless that is an argument. */
export function literalUse(
  skill: SkillSource,
  { start, end, index }: ArgumentPlaceholder,
): "awk" | "amount" | "code" | undefined {
  const { file } = skill;
  const [before, [after]] = [lineBefore(file, start), file.text!.slice(end, end + 200).split("\n", 1)];
  if (/\bawk\b[^'|]*'[^']*$|\{\s*print\b[^{}]*$/.test(before)) return "awk";
  if (index > 9 || BEFORE_AMOUNT.test(before) || AFTER_AMOUNT.test(after)) return "amount";
  if (/\\$/.test(before)) return "code";
  if (takesArguments(skill)) return undefined;
  if (OTHER_AMOUNT.test(before) || OTHER_AMOUNT.test(after)) return "amount";
  const isQuery = /\b(?:WHERE|VALUES|SELECT|ANY)\b[^`]*$/.test(before) && isInlineCode(file, start);
  return isQuery || isFenced(file, start) ? "code" : undefined;
}

import { replace, unsafeFix } from "../../../base/edit.ts";
import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { SKILL_KEYS, whyIgnored } from "../../../model/skills/fields.ts";
import { loadedSkill, skillField, type SkillFile } from "../../../model/skills/skill.ts";
import { writtenField, writtenFields } from "../../../model/written_fields.ts";
import { orTarget } from "../../../tables/gates/or_target.ts";
import type { Rule } from "../../rule.ts";
import { markdownSkills, skillExample } from "./_skills.ts";

const fold = (key: string): string => key.toLowerCase().replace(/[-_]/g, "");

const SPELLINGS = new Map([
  ...SKILL_KEYS.map((key) => [fold(key), key] as const),
  ["userinvokable", "user-invocable"],
  ["hidefromslashcommandtool", "disable-model-invocation"],
]);

/** What goes wrong when a key is lost, and the value that its author must have written for that to matter. */
const LOSSES: Readonly<Record<string, readonly [value: RegExp, loss: string]>> = {
  "disable-model-invocation": [/^true$/, "Claude can still invoke it"],
  "user-invocable": [/^false$/, "it stays a slash command"],
  "allowed-tools": [/./, "no tool is approved"],
  "disallowed-tools": [/./, "no tool is removed"],
};

export const skillFieldIgnored: Rule<SkillFile> = {
  id: "skill-field-ignored",
  title: "A field of a skill has no effect",
  severity: "warning",
  summary: "A frontmatter key of a skill or command that is misspelled, or that Claude Code does not read there.",
  why: "Keys are exact, and Claude Code ignores any other without an error. Most have hyphens, and `when_to_use` has " +
    "underscores. Keys that resemble no field, such as `version` or `tags`, are not reported.",
  bad: skillExample("Sort the entries.", "user_invocable: false"),
  good: skillExample("Sort the entries.", "user-invocable: false"),
  subjects: markdownSkills,
  *check(skill, release) {
    const { file, kind } = skill;
    for (const { key, keyExtent: extent } of writtenFields(file)) {
      const isKnown = SKILL_KEYS.includes(key);
      const ignored = isKnown ? whyIgnored(skill, key, release) : undefined;
      const meant = isKnown ? undefined : SPELLINGS.get(fold(key)) ?? slipFor(key);
      if (!ignored && (!meant || writtenField(file, meant))) continue;
      const value = skillField(skill, key, release);
      if (value === undefined || value === null || !loadedSkill(skill, release)) continue;
      const [restricting, loss] = LOSSES[meant ?? key] ?? [];
      const matters = restricting?.test(JSON.stringify(value).replaceAll('"', ""));
      const about = { file, extent, severity: restricting && !matters ? "note" : "warning" } as const;
      const effect = `${code(key)} has no effect in this ${kind}${matters ? `, so ${loss}` : ""}`;
      if (ignored) {
        yield { ...about, message: `${effect}: ${ignored.reason}`, help: orTarget("remove it", ignored.worksWith) };
      } else {
        const message = `${effect}: Claude Code knows no such field`;
        const fix = SPELLINGS.has(fold(key)) ? unsafeFix(replace(extent, meant!)) : undefined;
        yield { ...about, message, help: fix ? `write ${code(meant!)}` : `did you mean ${code(meant!)}?`, fix };
      }
    }
  },
};

// Short keys resemble too many other words.
function slipFor(key: string): string | undefined {
  const meant = key.length < 10 ? undefined : nearest(key, SKILL_KEYS.filter((known) => known.length >= 10));
  return meant?.startsWith(key.slice(0, 3).toLowerCase()) && meant !== "compatibility" ? meant : undefined;
}

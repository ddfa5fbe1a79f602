import { replace, safeFix, unsafeFix } from "../../../base/edit.ts";
import { code, listed } from "../../../base/text.ts";
import { BOOLEAN_KEYS, SKILL_VALUES, skillFlag } from "../../../model/skills/fields.ts";
import { loadedSkill, skillField, type SkillFile, skillText } from "../../../model/skills/skill.ts";
import { entryExtent, entryPlace, fieldExtent, writtenField } from "../../../model/written_fields.ts";
import { splitTools } from "../../../syntax/tool_list.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { KNOWN_TOOLS, toolOf } from "../../../tables/tools.ts";
import type { Problem, Rule } from "../../rule.ts";
import { markdownSkills, skillExample } from "./_skills.ts";

const TOOLS_BY_CASE = new Map(KNOWN_TOOLS.map((tool) => [tool.toLowerCase(), tool]));

export const skillValueIgnored: Rule<SkillFile> = {
  id: "skill-value-ignored",
  title: "A value in a skill's frontmatter is not understood",
  severity: "warning",
  summary: "A value in the frontmatter of a skill or command that Claude Code does not read as it was meant.",
  why: "Older releases take only `true` for true, and every release takes a word that it does not know for false. " +
    "`context` takes only `fork`, and the names of tools are case-sensitive.",
  bad: skillExample("Sort the entries.", "disable-model-invocation: yes", "allowed-tools: read"),
  good: skillExample("Sort the entries.", "disable-model-invocation: true", "allowed-tools: Read"),
  subjects: markdownSkills,
  check(skill, release) {
    const problems = [...flags(skill, release), ...choices(skill, release), ...tools(skill, release)];
    return problems.length > 0 && loadedSkill(skill, release) ? problems : [];
  },
};

function* flags(skill: SkillFile, release: Release): Generator<Problem> {
  const { file } = skill;
  for (const key of BOOLEAN_KEYS) {
    const extent = writtenField(file, key)?.valueExtent;
    if (!extent || skillFlag(skill, key, release) !== false) continue;
    const text = skillText(skill, key, release) ?? "";
    if (/^(false|no|off|0)$/i.test(text) || text === "" && key !== "user-invocable") continue;
    const meantTrue = /^(true|yes|on|1)$/i.test(text);
    const loss = key === "user-invocable" ? "users cannot invoke" : "Claude can still invoke";
    yield {
      file,
      extent: fieldExtent(file, key),
      message: `This value of ${code(key)} counts as false, so ${loss} the ${skill.kind}`,
      help: meantTrue ? "write `true`" : "write `true` or `false`",
      fix: meantTrue ? safeFix(replace(extent, "true")) : undefined,
    };
  }
}

function* choices(skill: SkillFile, release: Release): Generator<Problem> {
  const { file } = skill;
  for (const [key, values] of Object.entries(SKILL_VALUES)) {
    const text = writtenField(file, key) && skillText(skill, key, release);
    // Other tools give `context` a meaning of their own, and `effort` may be a number.
    const isMeant = key === "context" ? /^(fork|sub-?agent|isolated?)/i : /^(?!\d+$)/;
    if (!text || !isMeant.test(text) || values.includes(key === "context" ? text : text.toLowerCase())) continue;
    const message = `${code(text)} is not a value of ${code(key)}, and has no effect`;
    yield { file, extent: fieldExtent(file, key), message, help: `write ${listed(values.map(code), "or")}` };
  }
}

function* tools(skill: SkillFile, release: Release): Generator<Problem> {
  const { file } = skill;
  for (const key of ["allowed-tools", "disallowed-tools"].filter((key) => writtenField(file, key))) {
    for (const entry of splitTools(skillField(skill, key, release))) {
      const name = toolOf(entry);
      const meant = TOOLS_BY_CASE.get(name.toLowerCase());
      if (!meant || !entry.startsWith(name) || meant === name) continue;
      const exact = entryExtent(file, key, entry);
      yield {
        file,
        extent: entryPlace(file, key, entry),
        message: `${code(entry)} in ${code(key)} matches no tool: names are case-sensitive`,
        help: `write ${code(meant)}`,
        fix: exact && unsafeFix(replace(exact, meant + entry.slice(name.length))),
      };
    }
  }
}

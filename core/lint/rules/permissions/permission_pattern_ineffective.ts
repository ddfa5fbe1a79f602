import { code } from "../../../base/text.ts";
import { ruleFix } from "../../../model/permissions/flaw.ts";
import { patternGap, pipelineGap } from "../../../model/permissions/pattern_gaps.ts";
import { ruleFlaw } from "../../../model/permissions/rule_flaws.ts";
import { writtenRules } from "../../../model/permissions/written_rules.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import type { Rule } from "../../rule.ts";
import { denying, hasRule } from "./_permissions.ts";

export const permissionPatternIneffective: Rule<SettingsFile> = {
  id: "permission-pattern-ineffective",
  title: "Permission pattern that does not match",
  severity: "warning",
  summary: "A deny or ask rule that is valid, but whose pattern does not match the calls that it seems to name.",
  why: "A Bash pattern with `*` never sees a redirection, nor on older releases past a `|`, `;` or `&&`. " +
    "A path takes no variables, braces, backslashes or `..`, and on older releases `~/**` matches nothing. " +
    "The rule is accepted, and the call goes through.",
  bad: denying("Bash(*>.env)", "Bash(git:push:*)", "Read($HOME/.ssh/**)"),
  good: denying("Edit(.env)", "Bash(git push:*)", "Read(~/.ssh/**)"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check({ file, json }, release) {
    for (const rule of writtenRules(json)) {
      const { list, text } = rule;
      const gap = list !== "allow" && (patternGap(rule, release) ?? pipelineGap(rule, release));
      if (!gap || ruleFlaw(rule, release) || (gap.meant && hasRule(json, { list, text: gap.meant }))) continue;
      yield {
        file,
        extent: rule.extent(),
        message: `The ${list} rule ${code(text)} does not match what it seems to name: ${gap.reason}`,
        help: gap.help,
        fix: ruleFix(rule, gap),
      };
    }
  },
};

import type { RuleText } from "../../../model/permissions/written_rules.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import type { Rule } from "../../rule.ts";
import { denying, flawedRules, hasRule, noEffect } from "./_permissions.ts";

export const pathRuleUnused: Rule<SettingsFile> = {
  id: "path-rule-unused",
  title: "Path rule on the wrong tool",
  severity: "error",
  summary: "A path rule on a tool whose paths are never checked, such as `Write(.env)`.",
  why: "Files are checked against `Read(path)` and `Edit(path)` only, and `Edit` covers every tool that writes. A " +
    "path on `Write`, `MultiEdit`, `NotebookEdit` or `Glob` is accepted and has no effect.",
  bad: denying("Write(.env)"),
  good: denying("Edit(.env)"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check(settings, release) {
    for (const [entry, flaw] of flawedRules(settings, "unused-path", release)) {
      const { list, text } = entry;
      const has = (text: string, list: RuleText["list"]): boolean => hasRule(settings.json, { list, text });
      if (has(flaw.meant!, list) || has(text.split("(", 1)[0], list)) continue;
      const problem = noEffect(settings, entry, flaw);
      // Newer releases also refuse to change a file that may not be read.
      yield has(text.replace(/^\w+/, "Read"), "deny") ? { ...problem, severity: "warning" } : problem;
    }
  },
};

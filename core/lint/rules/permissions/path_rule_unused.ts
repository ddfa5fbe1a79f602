import { unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import type { SettingsFile } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { denying, hasRule, idleSeverity, rewrite, writtenRules } from "./_permissions.ts";

const CONSULTED = new Map([["Write", "Edit"], ["MultiEdit", "Edit"], ["NotebookEdit", "Edit"], ["Glob", "Read"]]);

export const pathRuleUnused: Rule<SettingsFile> = {
  id: "path-rule-unused",
  severity: "error",
  summary: "A path rule on a tool for which paths are never consulted, such as `Write(.env)`.",
  why: "Files are checked against `Read(path)` and `Edit(path)` only, and `Edit` covers every tool that writes. A " +
    "path on `Write`, `MultiEdit`, `NotebookEdit` or `Glob` is accepted and has no effect.",
  bad: denying("Write(.env)"),
  good: denying("Edit(.env)"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check({ file, json }) {
    const rules = writtenRules(json);
    for (const rule of rules) {
      const { tool, specifier, list, text } = rule;
      const consulted = CONSULTED.get(tool);
      if (!consulted || specifier === undefined || specifier === "*") continue;
      if (hasRule(rules, list, consulted, specifier) || hasRule(rules, list, tool, undefined)) continue;
      const meant = `${consulted}(${specifier})`;
      yield {
        file,
        extent: rule.extent(),
        message: `The ${list} rule ${code(text)} is never consulted: paths count only on \`Read\` and \`Edit\``,
        help: `write ${code(meant)}`,
        // Newer releases also refuse to change a file that may not be read.
        severity: hasRule(rules, "deny", "Read", specifier) ? "warning" : idleSeverity(rule),
        // A fix must not grant what was not granted.
        fix: list === "allow" ? undefined : unsafeFix(rewrite(rule, meant)),
      };
    }
  },
};

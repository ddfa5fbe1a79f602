import type { SettingsFile } from "../../../model/settings/files.ts";
import type { Rule } from "../../rule.ts";
import { denying, flawedRules, noEffect } from "./_permissions.ts";

// JSON has no comments, so people put headings among the rules.
const COMMENT = /^\s*(#|\/\/(\s|$)|\/\*\s|_|--|==)/;

export const permissionMalformed: Rule<SettingsFile> = {
  id: "permission-malformed",
  title: "Invalid permission rule",
  severity: "error",
  summary: "A permission rule that a release rejects, or that does not have the form of a rule.",
  why: "A rule is `Tool` or `Tool(pattern)`, and each tool has its own kind of pattern. A command or a path with no " +
    "tool, a URL in a `WebFetch` rule or `:*` in the wrong place has no effect, while the rest of the file still " +
    "applies. Older releases ignore the whole file for most of these, which `settings-voided` reports.",
  bad: denying("Bash(rm:*", "webFetch", "terraform apply"),
  good: denying("Bash(rm:*)", "WebFetch", "Bash(terraform apply:*)"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check(settings, release) {
    for (const [entry, flaw] of flawedRules(settings, "malformed", release)) {
      if (!COMMENT.test(entry.text)) yield noEffect(settings, entry, flaw);
    }
  },
};

import type { SettingsFile } from "../../../model/settings/files.ts";
import type { Rule } from "../../rule.ts";
import { denying, flawedRules, noEffect } from "./_permissions.ts";

export const permissionMalformed: Rule<SettingsFile> = {
  id: "permission-malformed",
  title: "Invalid permission rule",
  severity: "error",
  summary: "A permission rule that a release rejects.",
  why: "A rule is `Tool` or `Tool(pattern)`, and the tool's name starts with a capital. Any other is left out while " +
    "the rest of the file still applies. Older releases ignore the whole file, which `settings-voided` reports.",
  bad: denying("Bash(rm:*", "webFetch"),
  good: denying("Bash(rm:*)", "WebFetch"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check(settings, release) {
    for (const [entry, flaw] of flawedRules(settings, "malformed", release)) yield noEffect(settings, entry, flaw);
  },
};

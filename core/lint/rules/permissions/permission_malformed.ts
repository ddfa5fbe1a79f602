import { code } from "../../../base/text.ts";
import { malformation, ruleEntries } from "../../../model/permissions/written_rules.ts";
import { settingsMalformedRuleTolerated } from "../../../tables/gates/settings.ts";
import type { SettingsFile } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { denying, idleSeverity } from "./_permissions.ts";

export const permissionMalformed: Rule<SettingsFile> = {
  id: "permission-malformed",
  severity: "error",
  summary: "A permission rule that a release cannot read, and drops.",
  why: "A rule is `Tool` or `Tool(pattern)`, and the tool's name starts with a capital. Any other is left out while " +
    "the rest of the file holds. On older releases it voids the file, which `settings-voided` reports.",
  bad: denying("Bash(rm:*", "webFetch"),
  good: denying("Bash(rm:*)", "WebFetch"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check({ file, json }, release) {
    for (const entry of ruleEntries(json)) {
      const malformed = malformation(json, entry);
      if (!malformed || !release.read(settingsMalformedRuleTolerated)) continue;
      const { what, ...remedy } = malformed;
      yield {
        ...remedy,
        file,
        extent: json.valueExtent(entry.path),
        message: `The ${entry.list} rule ${code(entry.text)} is dropped: it ${what}`,
        severity: idleSeverity(entry),
      };
    }
  },
};

import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { writtenRules } from "../../../model/permissions/written_rules.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { formatPermissionRule } from "../../../syntax/permission.ts";
import { KNOWN_TOOLS } from "../../../tables/tools.ts";
import type { Rule } from "../../rule.ts";
import { denying, hasRule, noEffect } from "./_permissions.ts";

export const permissionToolUnknown: Rule<SettingsFile> = {
  id: "permission-tool-unknown",
  title: "Permission rule for an unknown tool",
  severity: "error",
  summary: "A deny or ask rule whose tool is misspelled, or in the wrong case.",
  why: "A rule applies only to the tool with exactly its name. A known tool in the wrong case is an error. Any other " +
    "unknown name is a warning, since it may be a tool that is newer than Muster.",
  bad: denying("Webfetch", "Bsah(rm:*)"),
  good: denying("WebFetch", "Bash(rm:*)"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check(settings) {
    const { file, json } = settings;
    const rules = writtenRules(json).filter(({ list }) => list !== "allow");
    for (const rule of rules) {
      const { tool, specifier, list, text } = rule;
      // `Cd` is a name for rules only. A name in lower case is malformed, and one with `_` or `*` is a server's or a glob.
      if (KNOWN_TOOLS.includes(tool) || tool === "Cd" || !/^[A-Z][A-Za-z]*$/.test(tool)) continue;
      const near = nearest(tool, KNOWN_TOOLS);
      const meant = near && formatPermissionRule({ tool: near, specifier });
      if (meant && hasRule(json, { list, text: meant })) continue;
      if (meant && near.toLowerCase() === tool.toLowerCase()) {
        yield noEffect(settings, rule, {
          reason: "tool names are case-sensitive",
          help: `write ${code(meant)}`,
          meant,
        });
        continue;
      }
      yield {
        file,
        extent: rule.extent(),
        message: `The ${list} rule ${code(text)} may have no effect: Muster knows no tool named ${code(tool)}`,
        help: meant ? `did you mean ${code(meant)}?` : "check the name; if the tool is new, nothing is wrong",
        severity: "warning",
      };
    }
  },
};

import { unsafeFix } from "../../../base/edit.ts";
import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { formatPermissionRule } from "../../../syntax/permission.ts";
import { KNOWN_TOOLS } from "../../../tables/tools.ts";
import type { SettingsFile } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { denying, hasRule, idleSeverity, rewrite, writtenRules } from "./_permissions.ts";

export const permissionToolUnknown: Rule<SettingsFile> = {
  id: "permission-tool-unknown",
  severity: "error",
  summary: "A deny or ask rule whose tool is misspelled, or in the wrong case.",
  why: "A rule holds only for the tool with exactly its name. A known tool in the wrong case is an error. Any other " +
    "unknown name is a warning, since it may be a tool that is newer than Muster.",
  bad: denying("Webfetch", "Bsah(rm:*)"),
  good: denying("WebFetch", "Bash(rm:*)"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check({ file, json }) {
    const rules = writtenRules(json).filter(({ list }) => list !== "allow");
    for (const rule of rules) {
      const { tool, specifier, list, text } = rule;
      // `Cd` is a name for rules only. A name in lower case is malformed, and one with `_` or `*` is a server's or a glob.
      if (KNOWN_TOOLS.includes(tool) || tool === "Cd" || !/^[A-Z][A-Za-z]*$/.test(tool)) continue;
      const near = nearest(tool, KNOWN_TOOLS);
      if (near && hasRule(rules, list, near, specifier)) continue;
      const meant = near && formatPermissionRule({ tool: near, specifier });
      const place = { file, extent: rule.extent() };
      if (meant && near.toLowerCase() === tool.toLowerCase()) {
        yield {
          ...place,
          message: `The ${list} rule ${code(text)} stops nothing: a tool's name is case-sensitive`,
          help: `write ${code(meant)}`,
          severity: idleSeverity(rule),
          fix: unsafeFix(rewrite(rule, meant)),
        };
        continue;
      }
      yield {
        ...place,
        message: `The ${list} rule ${code(text)} may stop nothing: Muster knows no tool ${code(tool)}`,
        help: meant ? `did you mean ${code(meant)}?` : "check the name; if the tool is new, nothing is wrong",
        severity: "warning",
      };
    }
  },
};

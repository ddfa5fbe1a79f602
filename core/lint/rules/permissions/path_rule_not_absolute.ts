import { unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import type { SettingsFile } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { denying, hasRule, idleSeverity, rewrite, writtenRules } from "./_permissions.ts";

const OF_THE_SYSTEM = /^\/(home|Users|root|etc|proc|Volumes)\//;
// Projects have folders with these names too, often ones that git ignores.
const OF_EITHER = /^\/(tmp|var|opt|usr|mnt|private)\//;

export const pathRuleNotAbsolute: Rule<SettingsFile> = {
  id: "path-rule-not-absolute",
  severity: "error",
  summary: "A path rule such as `Read(/etc/passwd)`, which looks absolute and is not.",
  why: "In a permission rule one leading slash starts at the settings' own place: the project, for a project's " +
    "settings. An absolute path starts with `//`, and one under the home folder with `~/`.",
  bad: denying("Read(/home/me/.ssh/**)"),
  good: denying("Read(//home/me/.ssh/**)"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check({ file, json, project }) {
    const rules = writtenRules(json);
    for (const rule of rules) {
      const { tool, specifier: path = "", list, text } = rule;
      const top = (OF_THE_SYSTEM.exec(path) ?? OF_EITHER.exec(path))?.[1];
      if (top === undefined || tool !== "Read" && tool !== "Edit") continue;
      if (project?.at(top).stat || hasRule(rules, list, tool, `/${path}`)) continue;
      const meant = `${tool}(/${path})`;
      const isPlain = OF_THE_SYSTEM.test(path);
      yield {
        file,
        extent: rule.extent(),
        message: `The ${list} rule ${code(text)} misses ${code(`/${top}`)}: one slash does not make a path absolute`,
        help: `write ${code(meant)}${isPlain ? "" : ", unless a folder of the project is meant"}`,
        severity: isPlain ? idleSeverity(rule) : "warning",
        fix: isPlain && list !== "allow" ? unsafeFix(rewrite(rule, meant)) : undefined,
      };
    }
  },
};

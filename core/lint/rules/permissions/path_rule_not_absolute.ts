import { code } from "../../../base/text.ts";
import { ruleFix } from "../../../model/permissions/flaw.ts";
import { writtenRules } from "../../../model/permissions/written_rules.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import type { Rule } from "../../rule.ts";
import { denying, hasRule, severityOfLoss } from "./_permissions.ts";

const OF_THE_SYSTEM = /^\/(home|Users|root|etc|proc|Volumes)\//;
// Projects have folders with these names too, often ones that git ignores.
const OF_EITHER = /^\/(tmp|var|opt|usr|mnt|private)\//;

export const pathRuleNotAbsolute: Rule<SettingsFile> = {
  id: "path-rule-not-absolute",
  title: "Path that only looks absolute",
  severity: "error",
  summary: "A path rule such as `Read(/etc/passwd)`, which looks absolute and is not.",
  why: "In a permission rule one leading slash is relative to the settings file: to the project, in project " +
    "settings. An absolute path starts with `//`, and one under the home folder with `~/`.",
  bad: denying("Read(/home/me/.ssh/**)"),
  good: denying("Read(//home/me/.ssh/**)"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check({ file, json, project }) {
    for (const rule of writtenRules(json)) {
      const { tool, specifier: path = "", list, text } = rule;
      const top = (OF_THE_SYSTEM.exec(path) ?? OF_EITHER.exec(path))?.[1];
      if (top === undefined || tool !== "Read" && tool !== "Edit") continue;
      const meant = `${tool}(/${path})`;
      if (project?.at(top).stat || hasRule(json, { list, text: meant })) continue;
      const isPlain = OF_THE_SYSTEM.test(path);
      yield {
        file,
        extent: rule.extent(),
        message: `The ${list} rule ${code(text)} does not cover ${
          code(`/${top}`)
        }: one slash does not make a path absolute`,
        help: `write ${code(meant)}${isPlain ? "" : ", unless a folder of the project is meant"}`,
        severity: isPlain ? severityOfLoss(rule) : "warning",
        fix: isPlain ? ruleFix(rule, { meant }) : undefined,
      };
    }
  },
};

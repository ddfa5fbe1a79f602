import type { SettingsFile } from "../../../model/settings/files.ts";
import { whyIgnored } from "../../../model/settings/flaws.ts";
import type { Rule } from "../../rule.ts";
import { hook, json, SETTINGS } from "../_examples.ts";

export const settingsVoided: Rule<SettingsFile> = {
  id: "settings-voided",
  title: "Settings file that is ignored",
  severity: "error",
  summary: "A mistake that makes a release ignore a whole settings file.",
  why: "A comment, a trailing comma or a value of the wrong type loses every deny rule, hook and limit in the file, " +
    "and a headless session says nothing. Older releases do the same for an unknown hook event, a malformed " +
    "permission rule or a `$schema` of your own.",
  bad: { [SETTINGS]: json({ permissions: { deny: "WebFetch" }, hooks: hook("PostToolBatch", "date") }) },
  good: { [SETTINGS]: json({ permissions: { deny: ["WebFetch"] }, hooks: hook("PostToolUse", "date") }) },
  subjects: ({ settingsFiles }) => settingsFiles,
  check: (settings, release) =>
    whyIgnored(settings, release).map(({ reason, ...flaw }) => ({
      ...flaw,
      file: settings.file,
      message: `Claude Code ignores the whole file, with its deny rules, hooks and limits: ${reason}`,
    })),
};

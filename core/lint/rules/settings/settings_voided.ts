import { layerFlaws } from "../../../model/settings/flaws.ts";
import type { SettingsFile } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { hook, json, SETTINGS } from "../_examples.ts";
import { isManagedPolicy } from "../permissions/_permissions.ts";

export const settingsVoided: Rule<SettingsFile> = {
  id: "settings-voided",
  severity: "error",
  summary: "One flaw for which a release ignores a whole settings file.",
  why: "A comment, a trailing comma or a value of the wrong type loses every deny rule, hook and limit in the file, " +
    "and a headless session says nothing. Older releases do the same for an unknown hook event, a malformed " +
    "permission rule or a `$schema` of your own.",
  bad: { [SETTINGS]: json({ permissions: { deny: "WebFetch" }, hooks: hook("PostToolBatch", "date") }) },
  good: { [SETTINGS]: json({ permissions: { deny: ["WebFetch"] }, hooks: hook("PostToolUse", "date") }) },
  subjects: ({ settingsFiles }) => settingsFiles,
  check: (settings, release) =>
    layerFlaws(settings.json, isManagedPolicy(settings), release).map(({ reason, ...flaw }) => ({
      ...flaw,
      file: settings.file,
      message: `The whole file is ignored, with its deny rules, hooks and limits: ${reason}`,
    })),
};

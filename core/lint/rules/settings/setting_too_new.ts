import { code } from "../../../base/text.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { isRestriction, tooNewKeys } from "../../../model/settings/keys.ts";
import { keyArrivals } from "../../../tables/gates/settings_keys.ts";
import { currentSince } from "../../../tables/releases/spans.ts";
import type { Rule } from "../../rule.ts";
import { withSettings } from "./_settings.ts";

export const settingTooNew: Rule<SettingsFile> = {
  id: "setting-too-new",
  title: "Setting that is too new",
  severity: "warning",
  summary: "A setting that some target release does not have yet.",
  why: "An older release ignores the key and says nothing. That is a warning for a key that restricts something, " +
    "and a note for a preference.",
  bad: withSettings({ sandbox: { enabled: true, failIfUnavailable: true } }),
  good: withSettings({ sandbox: { enabled: true } }),
  subjects: ({ settingsFiles }) => settingsFiles,
  check: (settings, release) =>
    tooNewKeys(settings, release).map((key) => ({
      file: settings.file,
      extent: settings.json.keyExtent(key.path.split(".")),
      message: `The setting ${code(key.path)} does not exist yet, and has no effect`,
      help: `raise the target to ${currentSince(keyArrivals.get(key.path)!)}`,
      severity: isRestriction(key) ? "warning" : "note",
    })),
};

import { code } from "../../../base/text.ts";
import { valueAt } from "../../../base/values.ts";
import { droppedWith } from "../../../model/settings/dropped.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { isIgnored } from "../../../model/settings/flaws.ts";
import { badValues } from "../../../model/settings/values.ts";
import { MANAGED_FALLBACKS } from "../../../tables/settings_keys.ts";
import type { Rule } from "../../rule.ts";
import { json } from "../_examples.ts";

const policy = (defaultMode: string, effortLevel: string): Record<string, string> => ({
  "managed-settings.json": json({ effortLevel, permissions: { deny: ["WebFetch"], defaultMode } }),
});

export const settingValueInvalid: Rule<SettingsFile> = {
  id: "setting-value-invalid",
  title: "Invalid value of a setting",
  severity: "error",
  summary: "A value that its key does not take, in a file that is still read.",
  why:
    "In managed settings a release drops the key, on some releases with the whole object around it. Elsewhere most " +
    "invalid values make it ignore the whole file, which `settings-voided` reports. This rule warns of the others.",
  bad: policy("planning", "hihg"),
  good: policy("plan", "high"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check(settings, release) {
    const { file, json } = settings;
    const bad = badValues(json, release);
    if (bad.length === 0 || isIgnored(settings, release)) return;
    for (const value of bad) {
      const { extent, reason, help, fix, isRejected } = value;
      const dropped = isRejected && droppedWith(value);
      const loss = !dropped
        ? "Claude Code may ignore this value, or the whole file"
        : MANAGED_FALLBACKS.has(dropped)
        ? `Claude Code gives ${code(dropped)} its strictest value`
        : `Claude Code drops this setting${value.path.length > 1 ? `, and may drop all of ${code(dropped)}` : ""}`;
      // Dropping a key that is `null` loses nothing.
      const isLoss = dropped && valueAt(json.value, dropped) !== null;
      yield { file, extent, message: `${loss}: ${reason}`, help, fix, severity: isLoss ? "error" : "warning" };
    }
  },
};

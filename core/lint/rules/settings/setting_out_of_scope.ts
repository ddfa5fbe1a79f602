import { code } from "../../../base/text.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { outOfScope } from "../../../model/settings/scopes.ts";
import type { SettingsScope } from "../../../tables/settings_keys.ts";
import type { Rule } from "../../rule.ts";
import { json } from "../_examples.ts";
import { withSettings } from "./_settings.ts";

export const settingOutOfScope: Rule<SettingsFile> = {
  id: "setting-out-of-scope",
  title: "Setting in the wrong file",
  severity: "warning",
  summary: "A setting that Claude Code does not take from this kind of settings file.",
  why: "Some keys count only in managed settings, some are never taken from a repository, and a few belong in " +
    "`~/.claude.json`. Anywhere else the key is accepted and has no effect.",
  bad: withSettings({ allowManagedHooksOnly: true, permissions: { defaultMode: "bypassPermissions" } }),
  good: { "managed-settings.json": json({ allowManagedHooksOnly: true }) },
  subjects: ({ settingsFiles }) => settingsFiles,
  check: (settings, release) =>
    outOfScope(settings, release).map(({ path, value, scopes }) => ({
      file: settings.file,
      extent: settings.json.keyExtent(path),
      message: `${code(`${path.join(".")}${value ? `: ${value}` : ""}`)} has no effect in ${settings.layer} settings`,
      help: `move it to ${placeFor(scopes)}`,
    })),
};

function placeFor(scopes: readonly SettingsScope[]): string {
  if (scopes.includes("local")) return ".claude/settings.local.json, ~/.claude/settings.json or managed settings";
  if (scopes.includes("user")) return "~/.claude/settings.json or managed settings";
  return scopes.length > 0 ? "managed settings (managed-settings.json)" : "~/.claude.json";
}

import type { NotLoaded } from "../../../model/not_loaded.ts";
import { straySettingsFiles } from "../../../model/settings/stray_files.ts";
import type { Rule } from "../../rule.ts";
import { withSettings } from "./_settings.ts";

export const settingsFileUnread: Rule<NotLoaded> = {
  id: "settings-file-unread",
  title: "File that only looks like settings",
  severity: "warning",
  summary: "A `.claudeignore`, or settings under a name that Claude Code does not look for.",
  why: "Claude Code reads `settings.json` and `settings.local.json` by exactly those names, and has no ignore file. " +
    "Nothing says that another file was passed over.",
  bad: { ".claude/settings.jsonc": "{}\n", ".claudeignore": "private/\n" },
  good: withSettings({ permissions: { deny: ["Read(private/**)"] } }),
  subjects: ({ configFolders }) => configFolders.flatMap(straySettingsFiles),
  check: ({ file, reason, help }) => [{ file, message: `Claude Code does not read this file: ${reason}`, help: help! }],
};

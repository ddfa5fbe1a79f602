import { valueAt } from "../../../base/values.ts";
import { type UnreadHookFile, unreadInConfigFolder, unreadInPlugin } from "../../../model/hooks/unread_files.ts";
import { writtenGroups } from "../../../model/hooks/hooks.ts";
import { jsonOf } from "../../../model/parsed.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { hook, json, SETTINGS } from "../_examples.ts";

const HOOKS = json({ hooks: hook("PreToolUse", "true", "Bash") });

export const hooksFileUnread: Rule<UnreadHookFile> = {
  id: "hooks-file-unread",
  title: "Hooks are in a file that Claude Code does not read",
  severity: "warning",
  summary: "A file of hooks in a place where no release looks.",
  why:
    "A project's and a user's hooks belong in `settings.json`: they are never read from `.claude/hooks.json` or `.claude.json`. A plugin's " +
    "belong in `hooks/hooks.json`, or in a file that its manifest names. A file whose hooks are also in a place that " +
    "is read is taken for a copy, and is not reported.",
  bad: { ".claude/hooks.json": HOOKS },
  good: { [SETTINGS]: HOOKS },
  subjects: (workspace) =>
    [...workspace.configFolders.flatMap(unreadInConfigFolder), ...workspace.plugins.flatMap(unreadInPlugin)]
      .filter((unread) => !isReadElsewhere(unread, workspace)),
  check: ({ file, reason, help }) => [{ file, message: `No hook in this file runs: ${reason}`, help }],
};

function isReadElsewhere({ file }: UnreadHookFile, { hookFiles }: Workspace): boolean {
  const commands = writtenGroups({ json: jsonOf(file)! }).flatMap(({ handlers }) => handlers)
    .map((handler) => JSON.stringify(valueAt(handler, "command") ?? handler));
  return hookFiles.some((other) =>
    other.file === file || (commands.length > 0 && commands.every((command) => other.json.text.includes(command)))
  );
}

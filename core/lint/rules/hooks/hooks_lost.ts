import { code } from "../../../base/text.ts";
import { valueAt } from "../../../base/values.ts";
import { hookFlaws } from "../../../model/hooks/flaws.ts";
import type { HookFile } from "../../../model/hooks/hook_file.ts";
import { isIgnored } from "../../../model/settings/flaws.ts";
import type { Rule } from "../../rule.ts";
import { hook, json, plugin } from "../_examples.ts";

export const hooksLost: Rule<HookFile> = {
  id: "hooks-lost",
  title: "Hooks do not load",
  severity: "error",
  summary: "Hooks that a release cannot read, and what else it drops because of them.",
  why: "A missing `hooks` wrapper, a malformed entry or an event that a release does not know disables at least that " +
    "hook. Older releases drop every hook in the file. Newer ones keep the rest, unless the mistake is under " +
    "`PreToolUse` or `PermissionRequest`: then they drop the whole plugin, including its agents.",
  bad: plugin({ "hooks/hooks.json": json(hook("PreToolUse", "true", "Bash")) }),
  good: plugin({ "hooks/hooks.json": json({ hooks: hook("PreToolUse", "true", "Bash") }) }),
  subjects: ({ hookFiles }) => hookFiles,
  *check(hookFile, release) {
    const { file, json, plugin } = hookFile;
    const flaws = hookFlaws(hookFile, release);
    // A settings file that is ignored as a whole has a rule of its own.
    if (flaws.length === 0 || (!plugin && isIgnored(hookFile, release))) return;
    for (const { loses, path, extent, reason, help, fix, unlisted } of flaws) {
      const unproven = unlisted && loses === "hook";
      // A key that holds a string is a comment, so no hook goes with it.
      if (unproven && typeof valueAt(json.value, ...path) === "string") continue;
      const lost = {
        plugin: `The whole plugin ${code(plugin?.name ?? "")} is dropped`,
        file: "No hook in this file runs",
        hook: unproven ? "This hook may never run" : "This hook never runs",
      }[loses];
      yield { file, extent, message: `${lost}: ${reason}`, help, fix, severity: unproven ? "warning" : "error" };
    }
  },
};

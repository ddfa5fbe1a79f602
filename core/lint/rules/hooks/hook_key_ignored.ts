import { itemsOf } from "../../../base/values.ts";
import { guardExecForm } from "../../../tables/gates/guard.ts";
import { onFailureHonoured } from "../../../tables/gates/hook_files.ts";
import { orTarget } from "../../../tables/gates/or_target.ts";
import type { Problem, Rule } from "../../rule.ts";
import { json, plugin } from "../_examples.ts";
import { commandHooks, guarded, type HookSite, hookSites, SOUND_COMMAND, SOUND_SCRIPT } from "./_hooks.ts";

const EXEC = { type: "command", command: "sh", args: ["${CLAUDE_PLUGIN_ROOT}/hooks/check.sh"], onFailure: "block" };

export const hookKeyIgnored: Rule<HookSite> = {
  id: "hook-key-ignored",
  title: "Hook field has no effect",
  severity: "error",
  summary: "A handler's `args` or `onFailure` on a release that ignores the key.",
  why: "Older releases accept both keys and act on neither. Without `args` the program runs with no " +
    "arguments. Without `onFailure` a hook that cannot start lets the call through.",
  bad: plugin({ ...SOUND_SCRIPT, "hooks/hooks.json": json({ hooks: { PreToolUse: [{ hooks: [EXEC] }] } }) }),
  good: guarded(SOUND_COMMAND, SOUND_SCRIPT),
  subjects: hookSites,
  *check(site, release): Generator<Problem> {
    for (const { handler, path } of commandHooks(site, release)) {
      if (itemsOf(handler.args).length > 0 && !release.read(guardExecForm)) {
        yield {
          file: site.file,
          extent: site.extent([...path, "args"]),
          message: "This hook's command runs without its `args`",
          help: orTarget("write one shell line in `command`, with each path in quotes", guardExecForm),
        };
      }
      if (handler.onFailure === "block" && !release.read(onFailureHonoured)) {
        yield {
          file: site.file,
          extent: site.extent([...path, "onFailure"]),
          message: "`onFailure` is ignored, so the call goes ahead when this hook cannot start",
          help: orTarget("end a shell command with `|| exit 2`", onFailureHonoured),
          severity: "warning",
        };
      }
    }
  },
};
